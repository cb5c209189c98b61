// Mends one operand of a call: its leading dimension, its stride, its
// allocation or the check of its shape.

#ifndef CUDA_TIDY_RULES_BLAS_REMEDIES_H
#define CUDA_TIDY_RULES_BLAS_REMEDIES_H

#include "rules/blas/Claims.h"
#include "rules/blas/Wrappers.h"

namespace cuda_tidy::rules {

Remedy mendLeadingDim(const CallModel &Model, const MatrixOperand &Matrix,
                      const Violation &Fault);
Remedy mendStride(const CallModel &Model, const MatrixOperand &Matrix,
                  Problem Is);
/// Nothing unless the operand reaches too far only because it is one matrix.
std::optional<Remedy> broadcast(const CallModel &Model,
                                const MatrixOperand &Matrix);
Remedy growAllocation(const CallModel &Model, const MatrixOperand &Matrix,
                      const Violation &Reach);
Remedy checkShape(const CallModel &Model, const MatrixOperand &Matrix);

} // namespace cuda_tidy::rules

#endif
