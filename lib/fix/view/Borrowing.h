// Fixes a kernel that steps through one tensor by the strides of another, for
// which density is no cure.

#ifndef CUDA_TIDY_FIX_VIEW_BORROWING_H
#define CUDA_TIDY_FIX_VIEW_BORROWING_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

/// Nothing unless one of these uses of a tensor borrows strides.
std::optional<Fix> fixBorrowedStrides(FixContext &Ctx,
                                      llvm::ArrayRef<UsedTensor> Uses);

} // namespace cuda_tidy::fix

#endif
