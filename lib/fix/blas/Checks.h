// Puts a check before a call that cannot be made right for every input.

#ifndef CUDA_TIDY_FIX_BLAS_CHECKS_H
#define CUDA_TIDY_FIX_BLAS_CHECKS_H

#include "fix/blas/CallText.h"

namespace cuda_tidy::fix {

Fix fixFor(const CallText &Call, const rules::NegativeSize &Found);
Fix fixFor(const CallText &Call, const rules::ShapeNotCompared &Found);
Fix fixFor(FixContext &Ctx, const rules::ShapesDisagree &Found);
/// Demands a leading dimension that covers the rows.
Fix checkLeadingDim(const CallText &Call, const MatrixOperand &Matrix);

} // namespace cuda_tidy::fix

#endif
