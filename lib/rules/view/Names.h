// Finds what the code calls a tensor.

#ifndef CUDA_TIDY_RULES_VIEW_NAMES_H
#define CUDA_TIDY_RULES_VIEW_NAMES_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// The tensor that a pointer was taken from, as it is written there.
inline std::string tensorName(const domain::Buffer &Region) {
  return Region.Receiver->operandText();
}

/// The first variable in scope at a use that may hold a wanted tensor, or null.
const ir::Variable *findTensorVariable(
    const RuleContext &Ctx, const UsedTensor &Used,
    llvm::function_ref<bool(const domain::Named &, const Tensor &)> Wanted);
/// The variable that holds a dense copy of the used tensor, if one is in scope.
const ir::Variable *copyInScope(const RuleContext &Ctx, const UsedTensor &Used);

} // namespace cuda_tidy::rules

#endif
