// An object that is built with equal numbers, as in Problem(64, 64, 64), hides
// a call that takes one of its sizes for another.

#ifndef CUDA_TIDY_RULES_BLAS_SQUARESETUP_H
#define CUDA_TIDY_RULES_BLAS_SQUARESETUP_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// The leading dimensions that fit only because of such numbers.
std::vector<Finding> judgeWithFieldsApart(const CallModel &Model);

} // namespace cuda_tidy::rules

#endif
