// Writes a change to a file as a unified diff that `git apply` takes.

#ifndef CUDA_TIDY_DRIVER_REWRITE_PATCH_H
#define CUDA_TIDY_DRIVER_REWRITE_PATCH_H

#include "llvm/Support/raw_ostream.h"

namespace cuda_tidy::driver {

void writePatch(llvm::StringRef Path, llvm::StringRef OldText,
                llvm::StringRef NewText, llvm::raw_ostream &Out);

} // namespace cuda_tidy::driver

#endif
