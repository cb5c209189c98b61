// Lays out the statements that a fix changed as the project's .clang-format
// says.

#ifndef CUDA_TIDY_DRIVER_REWRITE_REFORMAT_H
#define CUDA_TIDY_DRIVER_REWRITE_REFORMAT_H

#include "llvm/Support/Error.h"
#include <string>

namespace cuda_tidy::driver {

/// Changes only spaces, line breaks and the place of a new #include, and
/// nothing if there is no such file.
llvm::Expected<std::string> reformatChanges(llvm::StringRef Path,
                                            llvm::StringRef OldText,
                                            llvm::StringRef NewText);

} // namespace cuda_tidy::driver

#endif
