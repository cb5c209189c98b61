// Asks git about commits and the index, and never about the work tree: that
// would run the filters that the repository names.

#ifndef CUDA_TIDY_DRIVER_PROJECT_GIT_H
#define CUDA_TIDY_DRIVER_PROJECT_GIT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace cuda_tidy::driver {

/// Its output. It fetches nothing.
llvm::Expected<std::string> git(llvm::StringRef Repository,
                                llvm::ArrayRef<llvm::StringRef> Arguments);

} // namespace cuda_tidy::driver

#endif
