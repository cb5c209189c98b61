// Finds what the code calls a tensor.

#ifndef CUDA_TIDY_RULES_VIEW_NAMES_H
#define CUDA_TIDY_RULES_VIEW_NAMES_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// The tensor that a pointer was taken from, as it is written there.
inline std::string tensorName(const RuleContext &Ctx,
                              const analysis::Buffer &Region) {
  return Ctx.Text.operand(*Region.Receiver);
}
/// The variable that holds a dense copy of the used tensor, if one is in scope.
const clang::ValueDecl *copyInScope(const RuleContext &Ctx,
                                    const UsedTensor &Used);
/// The variable that holds a tensor at a use.
const clang::ValueDecl *variableHolding(const RuleContext &Ctx,
                                        const MemoryUse &Use,
                                        const Tensor &Subject);

} // namespace cuda_tidy::rules

#endif
