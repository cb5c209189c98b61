// Decides whether a use of a tensor's memory gets every stride that the
// tensor's known layout leaves open.

#ifndef CUDA_TIDY_RULES_VIEW_LAYOUT_H
#define CUDA_TIDY_RULES_VIEW_LAYOUT_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

Mismatch judgeLayout(RuleContext &Ctx, const UsedTensor &Used);

/// The view that made a tensor lose its density, if any.
const Tensor *breakingView(const Tensor &Subject);
/// The strides that a use is given, as the integers that read them.
llvm::SmallVector<const Int *> stridesPassed(const MemoryUse &Use);
/// Whether the tensor can be strided at a moment.
bool mayBeStrided(RuleContext &Ctx, const Run &In, analysis::Path Known,
                  Condition Given, const Tensor &Subject);

} // namespace cuda_tidy::rules

#endif
