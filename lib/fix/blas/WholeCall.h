// Replaces all the arguments that one mistake made wrong.

#ifndef CUDA_TIDY_FIX_BLAS_WHOLECALL_H
#define CUDA_TIDY_FIX_BLAS_WHOLECALL_H

#include "fix/blas/CallText.h"

namespace cuda_tidy::fix {

Fix fixFor(const CallText &Call, const rules::WholeCallMistake &Found);

} // namespace cuda_tidy::fix

#endif
