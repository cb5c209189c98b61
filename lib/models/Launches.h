// Launches kernels, and gives device code its thread and block numbers.

#ifndef CUDA_TIDY_MODELS_LAUNCHES_H
#define CUDA_TIDY_MODELS_LAUNCHES_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

void launch(ModelContext &Ctx, const Call &Use, const LaunchShape &Shape);

} // namespace cuda_tidy::models

#endif
