// Compares a user's contract for a function with the BLAS calls in its body.

#ifndef CUDA_TIDY_RULES_BLAS_OWNCONTRACT_H
#define CUDA_TIDY_RULES_BLAS_OWNCONTRACT_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// For a call that needs more of an operand than the root's contract promises.
std::vector<Finding> judgeOwnContract(const CallModel &Model);

} // namespace cuda_tidy::rules

#endif
