// Records what a function leaves in globals and in the fields of its object,
// from which the rules learn what holds for every reader.

#ifndef CUDA_TIDY_MODELS_STOREDVALUES_H
#define CUDA_TIDY_MODELS_STOREDVALUES_H

#include "interp/Machine.h"

namespace cuda_tidy::models {

void noteStoredValues(interp::Machine &Running);

} // namespace cuda_tidy::models

#endif
