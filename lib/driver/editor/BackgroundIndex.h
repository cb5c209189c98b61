// Keeps the index fresh for the files that are being edited, without ever
// making the editor wait.

#ifndef CUDA_TIDY_DRIVER_EDITOR_BACKGROUNDINDEX_H
#define CUDA_TIDY_DRIVER_EDITOR_BACKGROUNDINDEX_H

#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::driver {

/// Runs `cuda-tidy index` on a file, if it was saved since the last time, or
/// that was long ago. BuildPath may be empty. Does nothing under
/// --background-index=false.
void refreshIndexFor(llvm::StringRef File, llvm::StringRef BuildPath);

} // namespace cuda_tidy::driver

#endif
