// Finds the top folder of the project that a path belongs to.

#ifndef CUDA_TIDY_DRIVER_PROJECT_PROJECTROOT_H
#define CUDA_TIDY_DRIVER_PROJECT_PROJECTROOT_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace cuda_tidy::driver {

/// The git work tree that holds Folder.
std::optional<std::string> repositoryOf(llvm::StringRef Folder);

/// The repository; else the outermost folder with a build file; else the
/// working directory, if it holds Folder; else Folder.
std::string projectRootOf(llvm::StringRef Folder);

/// Such as the home folder. A stray Makefile there says nothing about the
/// folders below.
bool holdsManyProjects(llvm::StringRef Folder);

} // namespace cuda_tidy::driver

#endif
