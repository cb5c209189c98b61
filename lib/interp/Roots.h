// Starts a trace: gives its root arguments, after setting up the object that
// its scenario asks for.

#ifndef CUDA_TIDY_INTERP_ROOTS_H
#define CUDA_TIDY_INTERP_ROOTS_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

void runRoot(Machine &Running);

} // namespace cuda_tidy::interp

#endif
