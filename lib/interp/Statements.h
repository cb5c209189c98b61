// Runs statements other than loops.

#ifndef CUDA_TIDY_INTERP_STATEMENTS_H
#define CUDA_TIDY_INTERP_STATEMENTS_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

/// Does nothing for null.
void execute(Machine &Running, const Node *Statement);
/// The variables that Body declares end with it.
void executeScoped(Machine &Running, llvm::function_ref<void()> Body);

} // namespace cuda_tidy::interp

#endif
