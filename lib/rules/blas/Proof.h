// Tries to prove that a call meets all of its contract.

#ifndef CUDA_TIDY_RULES_BLAS_PROOF_H
#define CUDA_TIDY_RULES_BLAS_PROOF_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// Nothing if it does. A buffer counts only where its size is known.
std::optional<Doubt> proveCall(const CallModel &Model);

} // namespace cuda_tidy::rules

#endif
