// Mends what cannot be right for every input, by a check before the call.

#ifndef CUDA_TIDY_FIX_BLAS_CHECKS_H
#define CUDA_TIDY_FIX_BLAS_CHECKS_H

#include "fix/blas/CallText.h"

namespace cuda_tidy::fix {

Fix fixFor(const CallText &Call, const rules::NegativeSize &Found);
Fix fixFor(const CallText &Call, const rules::ShapeNotCompared &Found);
/// Demands a leading dimension that covers the rows.
Fix checkLeadingDim(const CallText &Call, const MatrixOperand &Matrix);

} // namespace cuda_tidy::fix

#endif
