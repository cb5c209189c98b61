// Puts a new file in place in one step, and leaves nothing behind if the
// process is stopped meanwhile.

#ifndef CUDA_TIDY_DISK_ATOMICWRITE_H
#define CUDA_TIDY_DISK_ATOMICWRITE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cuda_tidy {

/// Fill writes to a descriptor, and may call the whole thing off. A file that
/// needs a name meanwhile gets one that starts with Prefix, in Path's folder.
llvm::Error
writeAtomically(const std::string &Path, llvm::StringRef Prefix,
                llvm::function_ref<llvm::Error(int Descriptor)> Fill);
llvm::Error writeAll(int Descriptor, llvm::StringRef Text);

} // namespace cuda_tidy

#endif
