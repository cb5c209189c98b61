// Lints units in parallel, and takes from the cache what it can.

#ifndef CUDA_TIDY_DRIVER_LINT_LINTER_H
#define CUDA_TIDY_DRIVER_LINT_LINTER_H

#include "driver/lint/LintCache.h"
#include "driver/lint/Workers.h"

namespace cuda_tidy::driver {

class ProjectFiles;

struct LintSettings {
  WorkerLimits Limits;
  std::optional<Store> Cache;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk =
      llvm::vfs::getRealFileSystem();
  /// The disk shows an earlier revision, whose results must not displace
  /// today's in the cache.
  bool IsOfBase = false;
  /// Null if each unit is seen alone.
  std::shared_ptr<ProjectFiles> Project;
};

/// One outcome for each unit.
std::vector<Outcome> lintUnits(llvm::ArrayRef<Unit> Units,
                               const LintSettings &Settings);

/// Leaves in the cache, for the plugin and the editor, the modules that these
/// outcomes drew on. It needs a cache and a project.
void publishIndex(llvm::ArrayRef<Unit> Units, llvm::ArrayRef<Outcome> Outcomes,
                  const LintSettings &Settings);

} // namespace cuda_tidy::driver

#endif
