// Whether an operand stays inside its buffer, and whether the code at hand is
// at fault if it does not.

#ifndef CUDA_TIDY_RULES_BLAS_BUFFEREXTENT_H
#define CUDA_TIDY_RULES_BLAS_BUFFEREXTENT_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// The bytes that a call reaches into a buffer if Given holds, and those that
/// it has.
struct Extent {
  Term Needs, Has;
  Condition Given;
};
/// Nothing if the buffer's size is not known, or the call has no work.
std::optional<Extent> extentOf(const CallModel &Model,
                               const MatrixOperand &Matrix);

/// The bytes in the operand's buffer; null if not known.
Term bufferBytes(const CallModel &Model, const MatrixOperand &Matrix);
/// The tensor that the operand is, if its shape came from a caller.
const Tensor *callersTensor(const MatrixOperand &Matrix);

std::optional<Violation> checkExtent(const CallModel &Model,
                                     const MatrixOperand &Matrix);

/// Whether an operand reaches too far only because its one matrix is not
/// repeated by a stride of 0.
std::optional<MissingBroadcast> checkBroadcast(const CallModel &Model,
                                               const OperandFault &Reach);

} // namespace cuda_tidy::rules

#endif
