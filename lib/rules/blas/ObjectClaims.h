// Whether an operand is used as the object that it is kept in lays it out.

#ifndef CUDA_TIDY_RULES_BLAS_OBJECTCLAIMS_H
#define CUDA_TIDY_RULES_BLAS_OBJECTCLAIMS_H

#include "rules/blas/CallModel.h"

namespace cuda_tidy::rules {

/// Its leading dimension is its object's pitch, and a walk minds the gaps.
std::optional<Violation> checkObjectPitch(const CallModel &Model,
                                          const MatrixOperand &Matrix);
/// Its rows and columns lie within its object's.
std::optional<Violation> checkObjectExtents(const CallModel &Model,
                                            const MatrixOperand &Matrix);

} // namespace cuda_tidy::rules

#endif
