// The #include and #define lines at the top of a file, which can be
// precompiled.

#ifndef CUDA_TIDY_DRIVER_LINT_LEADINGINCLUDES_H
#define CUDA_TIDY_DRIVER_LINT_LEADINGINCLUDES_H

#include "driver/project/IncludeLines.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cuda_tidy::driver {

struct Directive {
  /// Without comments, so that files can share it.
  std::string Text;
  /// Of the "#".
  unsigned Offset = 0;
  /// Of whatever comes next in the file.
  unsigned NextOffset = 0;
  /// None for a #define.
  std::optional<IncludeLine> Include;
};

/// Stops at the first code or other directive, and never ends on a #define.
std::vector<Directive> leadingIncludesOf(llvm::StringRef File,
                                         llvm::vfs::FileSystem &Disk);

} // namespace cuda_tidy::driver

#endif
