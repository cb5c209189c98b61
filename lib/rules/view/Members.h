// Runs a method after each function that stores a tensor in its object.

#ifndef CUDA_TIDY_RULES_VIEW_MEMBERS_H
#define CUDA_TIDY_RULES_VIEW_MEMBERS_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// The field of the root's own object that a tensor has its layout from, or
/// null.
const ir::Variable *memberBehind(const Tensor &Subject);

/// One trace for each constructor or method that stores one of the fields. None
/// if code that is not seen may check them first.
llvm::SmallVector<const FunctionTrace *>
runAfterWriters(RuleContext &Ctx, const ir::Function &Method,
                llvm::ArrayRef<const ir::Variable *> Fields);

/// The function that stored a tensor before such a trace's root ran, or null.
const ir::Function *writerOf(const FunctionTrace &In);

} // namespace cuda_tidy::rules

#endif
