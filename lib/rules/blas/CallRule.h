// Judges one BLAS call in one trace, and says where each fault is to be shown.

#ifndef CUDA_TIDY_RULES_BLAS_CALLRULE_H
#define CUDA_TIDY_RULES_BLAS_CALLRULE_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

std::vector<Finding> judgeCall(const CallModel &Model);
/// The same, and then by what is around the call: each buffer that an operand
/// may be, the checks of its wrappers, and the root's own contract.
std::vector<Finding> judgeFully(const CallModel &Model);

/// Whether a call is right because of what its callers checked, and not because
/// they pass sizes that are equal, constant or unknown.
bool isSoundByFacts(const CallModel &Model);

} // namespace cuda_tidy::rules

#endif
