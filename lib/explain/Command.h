// The command `cuda-tidy explain`.

#ifndef CUDA_TIDY_EXPLAIN_COMMAND_H
#define CUDA_TIDY_EXPLAIN_COMMAND_H

#include "llvm/ADT/ArrayRef.h"

namespace cuda_tidy::explain {

/// Takes the arguments after "explain", and returns the exit status.
int runCommand(llvm::ArrayRef<const char *> Arguments);

} // namespace cuda_tidy::explain

#endif
