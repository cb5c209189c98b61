// Paths as strings: joining them, resolving them, and walking them.

#ifndef CUDA_TIDY_DISK_PATHS_H
#define CUDA_TIDY_DISK_PATHS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"
#include <string>
#include <vector>

namespace cuda_tidy {

/// Path itself if it is absolute, else Path below Folder.
std::string pathIn(llvm::StringRef Folder, const llvm::Twine &Path);
/// Absolute, and free of symbolic links if the path exists.
std::string realPath(llvm::StringRef Path);
std::string parentOf(llvm::StringRef Path);
/// The folders that hold an absolute path, nearest first.
std::vector<std::string> foldersAbove(llvm::StringRef Path);
bool isWithin(llvm::StringRef Path, llvm::StringRef Folder);
/// Path as seen from Folder, or unchanged if it lies outside.
std::string relativeTo(llvm::StringRef Folder, llvm::StringRef Path);

/// The paths of a folder's entries, sorted. Empty if it cannot be read.
std::vector<std::string> entriesOf(llvm::StringRef Folder);
/// The existing paths that Pattern names below Folder, where a component may
/// end in `*`. Higher version numbers come first.
std::vector<std::string> expandPattern(llvm::StringRef Folder,
                                       llvm::StringRef Pattern);

/// An environment variable, or "".
std::string environment(llvm::StringRef Name);
/// Our folder below an XDG base directory; "" for a user with no home.
std::string userFolder(llvm::StringRef Variable, llvm::StringRef BelowHome);

} // namespace cuda_tidy

#endif
