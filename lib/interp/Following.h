// Runs the body of a function: as the root of a trace, or for a call.

#ifndef CUDA_TIDY_INTERP_FOLLOWING_H
#define CUDA_TIDY_INTERP_FOLLOWING_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

/// Whether a function has a body, and the budget allows for it. If only the
/// budget does not, the trace counts as truncated.
bool mayFollow(Machine &Running, const ir::Function &Callee);
/// Closure has the captures, if the callee is a lambda.
const Value *follow(Machine &Running, const Call &Use,
                    const Callable *Closure = nullptr);

} // namespace cuda_tidy::interp

#endif
