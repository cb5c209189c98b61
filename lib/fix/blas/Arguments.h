// Corrects a leading dimension or a stride.

#ifndef CUDA_TIDY_FIX_BLAS_ARGUMENTS_H
#define CUDA_TIDY_FIX_BLAS_ARGUMENTS_H

#include "fix/blas/CallText.h"

namespace cuda_tidy::fix {

Fix fixFor(const CallText &Call, const rules::WrongLeadingDim &Found);
Fix fixFor(const CallText &Call, const rules::LeadingDimTooWide &Found);
Fix fixFor(const CallText &Call, const rules::WrongStride &Found);
Fix fixFor(const CallText &Call, const rules::MissingBroadcast &Found);

} // namespace cuda_tidy::fix

#endif
