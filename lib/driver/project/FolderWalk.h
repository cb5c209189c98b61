// Lists the files that belong to a project, as git would see them.

#ifndef CUDA_TIDY_DRIVER_PROJECT_FOLDERWALK_H
#define CUDA_TIDY_DRIVER_PROJECT_FOLDERWALK_H

#include "driver/Finding.h"
#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::driver {

struct FolderContents {
  std::vector<std::string> Files;
  std::vector<Failure> Unreadable;
};

/// The files below Folder, in a stable order. Leaves out what .gitignore names
/// and git does not track, hidden folders, links to folders, Python
/// environments and CMake's own files.
FolderContents walkFolder(llvm::StringRef Folder);

/// Whether a walk from Root would not enter a folder below it.
bool isLeftOutOfWalk(llvm::StringRef Root, llvm::StringRef Folder);

} // namespace cuda_tidy::driver

#endif
