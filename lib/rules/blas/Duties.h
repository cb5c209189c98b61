// The checks that a wrapper makes of its shapes are duties of its callers.

#ifndef CUDA_TIDY_RULES_BLAS_DUTIES_H
#define CUDA_TIDY_RULES_BLAS_DUTIES_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// For a root that gets through the checks on the way to a BLAS call only if
/// one operand happens to be square.
std::vector<Finding> judgeDuties(const CallModel &Model);

/// Reports the calls of wrappers that end at such a check whatever the values.
void reportFailedChecks(RuleContext &Ctx,
                        llvm::ArrayRef<const FunctionTrace *> Traces);

} // namespace cuda_tidy::rules

#endif
