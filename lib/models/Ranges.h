// Follows short ranges of numbers, such as a shape, through the standard
// algorithms.

#ifndef CUDA_TIDY_MODELS_RANGES_H
#define CUDA_TIDY_MODELS_RANGES_H

#include "models/ContractCall.h"

namespace cuda_tidy::models {

/// What a pointer or a list's iterator points to.
const ir::Type &elementOf(const ir::Type &Iterator);

using Items = llvm::SmallVector<const Int *, 4>;

/// The integers from First up to End, which is an iterator or a count. Nothing
/// unless they are few, and their number is known.
std::optional<Items> itemsBetween(Machine &Running, const Argument &First,
                                  const Argument &End);

/// An item as a list of another type holds it. One that may be cut is unknown.
const Int *asElement(Memory &Mem, const Int &Item, const ir::Type &Element);

/// Carries out a copy of bytes if it is of one struct, or of a few integers.
void copyShortRange(Machine &Running, const Argument &To, const Argument &From,
                    Term Bytes);

} // namespace cuda_tidy::models

#endif
