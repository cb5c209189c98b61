// The file system as it would be if fixes were written.

#ifndef CUDA_TIDY_DRIVER_REWRITE_DRAFTS_H
#define CUDA_TIDY_DRIVER_REWRITE_DRAFTS_H

#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cuda_tidy::driver {

/// Shows each of the existing files with its new text, under any of its names.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
diskWithDrafts(const std::map<std::string, std::string> &NewTexts);

} // namespace cuda_tidy::driver

#endif
