// Computes with integers and pointers, and records where sizes go.

#ifndef CUDA_TIDY_INTERP_ARITHMETIC_H
#define CUDA_TIDY_INTERP_ARITHMETIC_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

const Value *arithmetic(Machine &Running, const Node &Whole, ir::Operator Op,
                        const Value *Left, const Value *Right,
                        const ir::Type &Type);
const Int *convert(Machine &Running, const Int &From, const ir::Type &To,
                   const Node &At);
Condition compare(Machine &Running, const Node &Whole, const Int &Left,
                  const Int &Right);

enum class Move { Forwards, Backwards, Subscript };
/// Moves a pointer by a number of elements.
const Value *advance(Machine &Running, const Node &At, const Value *Address,
                     const ir::Type &Element, const Int &Index, Move How);

} // namespace cuda_tidy::interp

#endif
