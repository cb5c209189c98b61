// Mends the use of a strided tensor, and never in a way that loses writes.

#ifndef CUDA_TIDY_RULES_VIEW_REMEDIES_H
#define CUDA_TIDY_RULES_VIEW_REMEDIES_H

#include "rules/view/Layout.h"

namespace cuda_tidy::rules {

/// For all the uses of one tensor in one function. Followers are the tensors
/// allocated like it that fail with it.
Remedy mendLayout(Judge &Court, llvm::ArrayRef<UsedTensor> Uses,
                  llvm::ArrayRef<const Tensor *> Followers,
                  const Mismatch &Found);
/// A new check must not refuse what callers allocate, so that becomes dense.
void spareCallers(Judge &Court, Remedy &Fix,
                  llvm::ArrayRef<UsedTensor> InCallers);
/// Makes a new tensor dense where it is allocated.
Remedy allocateDense(const Judge &Court, const Tensor &New);
/// Demands that the source of a dense copy is dense, so that it is no copy.
Remedy checkSource(const Judge &Court, const Tensor &Copy);
/// The variable that holds a dense copy of the used tensor, if one is in scope.
const clang::ValueDecl *copyInScope(const Judge &Court, const UsedTensor &Used);
/// The variable that holds a tensor at a use.
const clang::ValueDecl *variableHolding(const Judge &Court,
                                        const MemoryUse &Use,
                                        const Tensor &Subject);
/// Replaces the tensor before a member's name, as in "x.data_ptr()".
fix::Patch replaceReceiver(const Judge &Court, const clang::Expr &Site,
                           llvm::StringRef With);

} // namespace cuda_tidy::rules

#endif
