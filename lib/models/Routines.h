// Records a call of a BLAS routine, with its arguments under the names that its
// contract uses.

#ifndef CUDA_TIDY_MODELS_ROUTINES_H
#define CUDA_TIDY_MODELS_ROUTINES_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

BlasCall describeCall(ModelContext &Ctx, const kb::Routine &Contract,
                      const Call &Use);

void callRoutine(ModelContext &Ctx, const kb::Routine &Contract,
                 const Call &Use);

} // namespace cuda_tidy::models

#endif
