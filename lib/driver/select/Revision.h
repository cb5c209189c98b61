// The files of a repository as a commit has them, read from git's objects.

#ifndef CUDA_TIDY_DRIVER_SELECT_REVISION_H
#define CUDA_TIDY_DRIVER_SELECT_REVISION_H

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace cuda_tidy::driver {

class Revision {
public:
  /// The commit at which HEAD parted from the one that is named.
  static llvm::Expected<std::shared_ptr<Revision>>
  mergeBaseWith(llvm::StringRef Name, llvm::StringRef Folder);

  const std::string &repository() const { return Repository; }
  /// Whether it has a file, also in a submodule or under an earlier name.
  bool has(llvm::StringRef File) { return find(File).has_value(); }
  /// Whether git tracks a file now, and did not then. An untracked one may be
  /// generated.
  bool lacks(llvm::StringRef File) const { return Added.contains(File); }
  /// Where a symbolic link pointed; empty if the path was none.
  std::string targetOf(llvm::StringRef Link);
  bool hasFolder(llvm::StringRef Path) const { return Folders.contains(Path); }
  /// Null if it lacks the file, or if the work tree has the same text.
  const std::string *otherTextOf(llvm::StringRef File);
  /// One for each object that git lacks.
  llvm::ArrayRef<std::string> problems() const { return Problems; }

private:
  struct Object {
    /// The repository or submodule that holds it.
    std::string Repository;
    std::string Id;
  };

  llvm::Error list(const std::string &Folder, const std::string &Id);
  std::optional<Object> find(llvm::StringRef File);

  std::string Repository, Commit;
  // All by absolute path. A submodule is listed when it is first needed.
  llvm::StringMap<Object> Files, Links, Submodules;
  llvm::StringSet<> Folders, Added;
  llvm::StringMap<std::optional<std::string>> Texts;
  llvm::StringMap<std::string> Targets;
  std::vector<std::string> Problems;
};

/// The real disk, with the revision's files in place of the work tree's.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
diskAt(std::shared_ptr<Revision> Base);

} // namespace cuda_tidy::driver

#endif
