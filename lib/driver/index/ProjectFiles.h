// The files that belong to the project of a run, linted or not, and their
// outlines.

#ifndef CUDA_TIDY_DRIVER_INDEX_PROJECTFILES_H
#define CUDA_TIDY_DRIVER_INDEX_PROJECTFILES_H

#include "disk/Store.h"
#include "driver/lint/Unit.h"
#include "project/NameIndex.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <map>

namespace cuda_tidy::driver {

class ProjectFiles {
public:
  /// The units that lower a source: none if the build leaves it out, and
  /// nothing if they cannot be worked out.
  using Planner =
      std::function<std::optional<std::vector<Unit>>(const std::string &)>;

  /// Linted are the real paths of a run's files, in all its shards.
  ProjectFiles(const std::string &Folder, llvm::ArrayRef<std::string> Linted,
               Planner Plan);
  ~ProjectFiles();

  const std::string &root() const { return Root; }
  /// Only the files that changed since the cache last saw them are scanned.
  const project::NameIndex &
  namesOn(const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Disk,
          const std::optional<Store> &Cache);
  const std::optional<std::vector<Unit>> &unitsOf(const std::string &Source);
  /// Where a run without a cache keeps modules until it ends.
  Store scratch();

private:
  std::string Root;
  std::vector<std::string> Paths;
  Planner Plan;
  std::map<std::string, std::optional<std::vector<Unit>>> Units;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Scanned;
  std::optional<project::NameIndex> Names;
  llvm::SmallString<128> Scratch;
};

} // namespace cuda_tidy::driver

#endif
