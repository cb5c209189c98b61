// Evaluates expressions: here names, members, conversions and initialisers.

#ifndef CUDA_TIDY_INTERP_EXPRESSIONS_H
#define CUDA_TIDY_INTERP_EXPRESSIONS_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

/// An address for a place, and else a value.
const Value *evaluate(Machine &Running, const Node &Expression);
const Value *valueOf(Machine &Running, const Node &Expression);
const Value *addressOf(Machine &Running, const Node &Expression);
const Int *intOf(Machine &Running, const Node &Expression);
/// True for null.
Condition test(Machine &Running, const Node *Expression);
/// A global comes to be when it is first asked for.
const Value *addressOf(Machine &Running, const ir::Variable &Variable);

} // namespace cuda_tidy::interp

#endif
