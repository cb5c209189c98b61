// Mends a kernel that steps through one tensor by the strides of another, for
// which density is no cure.

#ifndef CUDA_TIDY_RULES_VIEW_BORROWING_H
#define CUDA_TIDY_RULES_VIEW_BORROWING_H

#include "rules/view/Layout.h"

namespace cuda_tidy::rules {

/// Nothing unless one of these uses of a tensor borrows strides.
std::optional<Remedy> mendBorrowedStrides(Judge &Court,
                                          llvm::ArrayRef<UsedTensor> Uses);

} // namespace cuda_tidy::rules

#endif
