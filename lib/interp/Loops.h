// Runs a loop's body once, for any round; or round by round, if there are few.

#ifndef CUDA_TIDY_INTERP_LOOPS_H
#define CUDA_TIDY_INTERP_LOOPS_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

void executeLoop(Machine &Running, const Node &Loop);

} // namespace cuda_tidy::interp

#endif
