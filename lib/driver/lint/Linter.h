// Lints units in parallel, and takes from the cache what it can.

#ifndef CUDA_TIDY_DRIVER_LINT_LINTER_H
#define CUDA_TIDY_DRIVER_LINT_LINTER_H

#include "driver/lint/LintCache.h"
#include "driver/lint/Workers.h"

namespace cuda_tidy::driver {

/// One outcome for each unit. Cache may be null.
std::vector<Outcome> lintUnits(llvm::ArrayRef<Unit> Units, WorkerLimits Limits,
                               LintCache *Cache);

} // namespace cuda_tidy::driver

#endif
