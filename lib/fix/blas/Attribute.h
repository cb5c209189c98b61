// Gives the value of a descriptor's attribute the size that the library reads.

#ifndef CUDA_TIDY_FIX_BLAS_ATTRIBUTE_H
#define CUDA_TIDY_FIX_BLAS_ATTRIBUTE_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

Fix fixFor(FixContext &Ctx, const rules::WrongAttributeSize &Found);

} // namespace cuda_tidy::fix

#endif
