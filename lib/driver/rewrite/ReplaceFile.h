// Writes a file so that it is always wholly old or wholly new.

#ifndef CUDA_TIDY_DRIVER_REWRITE_REPLACEFILE_H
#define CUDA_TIDY_DRIVER_REWRITE_REPLACEFILE_H

#include "llvm/Support/Error.h"

namespace cuda_tidy::driver {

/// Keeps the file's mode and owner, and any symbolic link to it. With OldText,
/// fails unless the file still holds that.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef NewText,
                        std::optional<llvm::StringRef> OldText = std::nullopt);

} // namespace cuda_tidy::driver

#endif
