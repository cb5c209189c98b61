// Chooses how many of each file's leading includes to precompile.

#ifndef CUDA_TIDY_DRIVER_LINT_PREFIXCHOICE_H
#define CUDA_TIDY_DRIVER_LINT_PREFIXCHOICE_H

#include "driver/lint/LintCache.h"

namespace cuda_tidy::driver {

struct PrefixChoice {
  /// How many of the file's leading lines it holds.
  size_t Length = 0;
  /// If so, it holds none of them but the unit's heavy header, and the file's
  /// own #include of that does nothing.
  bool IsHeavyHeader = false;
};

struct PrefixChoices {
  /// For each unit.
  std::vector<std::optional<PrefixChoice>> Chosen;
  /// Those that must be built first.
  std::vector<PrefixSource> Missing;
};

/// Which of those that the cache lacks are worth building.
enum class Build { None, Shared, Any };

PrefixChoices choosePrefixes(llvm::ArrayRef<const Unit *> Units,
                             llvm::vfs::FileSystem &Disk, LintCache &Cache,
                             Build Allowed);

} // namespace cuda_tidy::driver

#endif
