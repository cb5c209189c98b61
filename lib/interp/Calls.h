// Evaluates the target and the arguments of a call, and decides who carries it
// out: a contract, the body, or the model of unseen code.

#ifndef CUDA_TIDY_INTERP_CALLS_H
#define CUDA_TIDY_INTERP_CALLS_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

const Value *evaluateCall(Machine &Running, const Node &Expression);
const Value *evaluateConstruction(Machine &Running, const Node &Expression);

/// Takes each function that a pointer may hold under its own condition; an
/// unknown one is null.
const Value *
forEachCallee(Machine &Running, const Value *Target,
              llvm::function_ref<const Value *(const Callable *)> Perform);
/// Calls a pointer or a closure with arguments that are already evaluated.
const Value *invoke(Machine &Running, const Value *Target, const Call &Written);

/// Runs one of the user's constructors, and gives the object.
const Value *construct(Machine &Running, Call Use, const ir::Type &Type);

} // namespace cuda_tidy::interp

#endif
