// Records the copies and kernels that take an object's data for a dense block.

#ifndef CUDA_TIDY_MODELS_FLATUSES_H
#define CUDA_TIDY_MODELS_FLATUSES_H

#include "models/ModelContext.h"

namespace cuda_tidy::models {

/// For one side of a copy that takes no pitch.
void noteFlatCopy(Machine &Running, const Node &At, const Value *Data,
                  Term Bytes, bool Writes);
/// For a launch whose kernel has been followed.
void noteFlatWalks(Machine &Running, const Call &Launch,
                   const KernelAccesses &Kernel);

} // namespace cuda_tidy::models

#endif
