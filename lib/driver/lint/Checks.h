// Runs the clang-tidy checks that are linked into this program on one unit.

#ifndef CUDA_TIDY_DRIVER_LINT_CHECKS_H
#define CUDA_TIDY_DRIVER_LINT_CHECKS_H

#include "driver/lint/Prefix.h"

namespace cuda_tidy::driver {

/// A prefix, and the lines of the unit's file that it stands for.
struct PrefixUse {
  const PrefixSource &Source;
  const Prefix &Precompiled;
  llvm::ArrayRef<Directive> Lines;
};

struct CheckRequest {
  project::Project *Others = nullptr;
  /// Beside the findings.
  bool WantsModule = false;
};

/// All that the parser reads goes through Disk. Compiler errors are findings.
UnitResult runChecks(const Unit &U,
                     const llvm::IntrusiveRefCntPtr<InputRecorder> &Disk,
                     CheckRequest Request, const PrefixUse *Use = nullptr);

/// The names of the checks that a comma-separated list of globs selects.
std::vector<std::string> checksMatching(llvm::StringRef Globs);

} // namespace cuda_tidy::driver

#endif
