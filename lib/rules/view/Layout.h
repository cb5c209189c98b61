// Decides whether a use of a tensor's memory gets every stride that the
// tensor's known layout leaves open.

#ifndef CUDA_TIDY_RULES_VIEW_LAYOUT_H
#define CUDA_TIDY_RULES_VIEW_LAYOUT_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

Mismatch judgeLayout(RuleContext &Ctx, const UsedTensor &Used);

/// The dimensions from the outermost inwards, of a transposed matrix or of a
/// tensor with its channels last.
llvm::SmallVector<int64_t, 4> usualReordering(int64_t Rank);
/// Whether the tensor can be strided on a path, while Given holds.
bool mayBeStrided(RuleContext &Ctx, const FunctionTrace &In, PathCondition Path,
                  Condition Given, const Tensor &Subject);

} // namespace cuda_tidy::rules

#endif
