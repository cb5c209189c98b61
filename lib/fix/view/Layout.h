// Fixes the use of a strided tensor, and never in a way that loses writes.

#ifndef CUDA_TIDY_FIX_VIEW_LAYOUT_H
#define CUDA_TIDY_FIX_VIEW_LAYOUT_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

/// Never harmless: a kernel may be written for the layout that it is given.
Fix fixFor(FixContext &Ctx, const rules::LayoutMismatch &Found);

/// Makes a new tensor dense where it is allocated.
Fix allocateDense(const FixContext &Ctx, const Tensor &Created);
/// Demands that the source of a dense copy is dense, so that it is no copy.
Fix checkSource(const FixContext &Ctx, const Tensor &Copy);
/// Replaces the tensor before a member's name, as in "x.data_ptr()".
Patch replaceReceiver(const FixContext &Ctx, const clang::Expr &Site,
                      llvm::StringRef With);

/// The call in the pointer's own function that leads to a use, or null.
const clang::Expr *callOf(const FixContext &Ctx, const UsedTensor &Used);
/// Whether a local that is declared before a statement can own what Pointer
/// points into.
bool canKeepCopy(const FixContext &Ctx, const clang::Stmt &Before,
                 const clang::Expr &Pointer);

} // namespace cuda_tidy::fix

#endif
