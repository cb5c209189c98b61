// What `cuda-tidy` can be asked to do. Each takes the arguments after its own
// name, and returns the exit code.

#ifndef CUDA_TIDY_DRIVER_COMMANDS_COMMANDS_H
#define CUDA_TIDY_DRIVER_COMMANDS_COMMANDS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::driver {

/// The position of the subcommand's name, if only options come before it.
std::optional<size_t>
findSubcommand(llvm::ArrayRef<const char *> Arguments,
               llvm::function_ref<bool(llvm::StringRef)> IsSubcommand);

int runLint(llvm::ArrayRef<const char *> Arguments);
int runIndex(llvm::ArrayRef<const char *> Arguments);
int runCompdb(llvm::ArrayRef<const char *> Arguments);
int runDoctor(llvm::ArrayRef<const char *> Arguments);
int runClangd(llvm::ArrayRef<const char *> Arguments);

} // namespace cuda_tidy::driver

#endif
