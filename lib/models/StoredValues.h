// Records what a function leaves in globals and in the fields of its object,
// from which the rules learn what holds for every reader.

#ifndef CUDA_TIDY_MODELS_STOREDVALUES_H
#define CUDA_TIDY_MODELS_STOREDVALUES_H

#include "interp/Machine.h"

namespace cuda_tidy::models {

void noteStoredValues(interp::Machine &Running);

/// The buffers that the root leaves in its object, its arguments and its
/// result.
void noteAllocationsLeft(interp::Machine &Running, const domain::Value *Result);

} // namespace cuda_tidy::models

#endif
