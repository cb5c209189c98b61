// Evaluates the operands of operators in their order, and stores results.

#ifndef CUDA_TIDY_INTERP_OPERATORS_H
#define CUDA_TIDY_INTERP_OPERATORS_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

const Value *evaluateBinary(Machine &Running, const Node &Whole);
const Value *evaluateAssignment(Machine &Running, const Node &Whole);
const Value *evaluateIncrement(Machine &Running, const Node &Whole);
/// "-x" and "~x".
const Value *evaluateNegation(Machine &Running, const Node &Whole);

} // namespace cuda_tidy::interp

#endif
