// Looks at the other calls of a trace that use an operand's buffer.

#ifndef CUDA_TIDY_RULES_BLAS_SIBLINGS_H
#define CUDA_TIDY_RULES_BLAS_SIBLINGS_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// Whether one call writes the buffer and a later one reads it, both with
/// the operand's leading dimension. Its layout is then their own affair.
bool isScratch(const CallModel &Model, const MatrixOperand &Matrix);

/// Whether another call stores the buffer with the rows and columns exchanged.
bool isUsedTransposedElsewhere(const CallModel &Model,
                               const MatrixOperand &Matrix);

/// Whether another call has the operand's leading dimension as the rows of the
/// same buffer. If it does not fit here, a flag or a size is wrong.
bool isLeadingDimConfirmed(const CallModel &Model, const MatrixOperand &Matrix);

/// Whether the leading dimension is read from the same argument as the data,
/// and the rows from another.
bool comesWithData(const CallModel &Model, const MatrixOperand &Matrix);

} // namespace cuda_tidy::rules

#endif
