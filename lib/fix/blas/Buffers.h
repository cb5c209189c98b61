// Makes an operand's buffer large enough for its call.

#ifndef CUDA_TIDY_FIX_BLAS_BUFFERS_H
#define CUDA_TIDY_FIX_BLAS_BUFFERS_H

#include "fix/blas/CallText.h"

namespace cuda_tidy::fix {

Fix fixFor(const CallText &Call, const rules::BufferTooSmall &Found);

} // namespace cuda_tidy::fix

#endif
