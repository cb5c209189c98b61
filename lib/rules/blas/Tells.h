// Calls that the library accepts, but in which something else shows that an
// argument is not the one that was meant.

#ifndef CUDA_TIDY_RULES_BLAS_TELLS_H
#define CUDA_TIDY_RULES_BLAS_TELLS_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

std::optional<Violation> checkTells(const CallModel &Model,
                                    const MatrixOperand &Matrix);

/// Two operands are batched alike, as attention heads are. One skips the other
/// batches from column to column, and this one does not.
std::optional<Violation> checkSibling(const CallModel &Model,
                                      const MatrixOperand &Matrix);

/// A workspace has to be sized by its own routine's query.
std::optional<Violation> checkWorkspace(const CallModel &Model,
                                        const MatrixOperand &Matrix);

} // namespace cuda_tidy::rules

#endif
