// The options of nvcc that have no bearing on parsing, as 'nvcc --help' lists
// them.

#ifndef CUDA_TIDY_DRIVER_FLAGS_NVCCOPTIONS_H
#define CUDA_TIDY_DRIVER_FLAGS_NVCCOPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include <string>

namespace cuda_tidy::driver {

/// How many words at the front are such an option and its value; 0 if none.
size_t ignoredNvccWords(llvm::ArrayRef<std::string> Words);

} // namespace cuda_tidy::driver

#endif
