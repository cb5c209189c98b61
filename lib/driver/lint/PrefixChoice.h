// Chooses how many of each file's leading includes to precompile.

#ifndef CUDA_TIDY_DRIVER_LINT_PREFIXCHOICE_H
#define CUDA_TIDY_DRIVER_LINT_PREFIXCHOICE_H

#include "driver/lint/LintCache.h"

namespace cuda_tidy::driver {

struct PrefixChoices {
  /// For each unit, how many leading lines its prefix holds, if it has one.
  std::vector<std::optional<size_t>> Lengths;
  /// Those that must be built first.
  std::vector<PrefixSource> Missing;
};

PrefixChoices choosePrefixes(llvm::ArrayRef<const Unit *> Units,
                             llvm::vfs::FileSystem &Disk, LintCache &Cache,
                             bool MayBuild);

} // namespace cuda_tidy::driver

#endif
