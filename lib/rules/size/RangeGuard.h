// Guards that refuse a value which does not fit its type.

#ifndef CUDA_TIDY_RULES_SIZE_RANGEGUARD_H
#define CUDA_TIDY_RULES_SIZE_RANGEGUARD_H

#include "rules/Judge.h"

namespace cuda_tidy::rules {

/// Refuses a product above Limit, with a test that cannot overflow itself.
fix::Patch guardProduct(const Judge &Court, const clang::Expr &Product,
                        Integer Limit);
/// Refuses a wide value above Limit.
fix::Patch guardValue(const Judge &Court, const clang::Expr &Value,
                      Integer Limit);

} // namespace cuda_tidy::rules

#endif
