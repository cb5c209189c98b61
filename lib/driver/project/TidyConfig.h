// Reads the .clang-tidy files that apply to a source, for our checks alone.

#ifndef CUDA_TIDY_DRIVER_PROJECT_TIDYCONFIG_H
#define CUDA_TIDY_DRIVER_PROJECT_TIDYCONFIG_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace cuda_tidy::driver {

struct ConfigOverrides {
  /// Globs that apply after those of the files.
  std::string Checks;
  bool Strict = false;
  bool Verbose = false;
};

struct TidyConfig {
  /// All the options, in the form of a .clang-tidy file.
  std::string Text;
  /// The globs that select the checks.
  std::string Checks;
  std::vector<std::string> ExtraArguments;
};

/// Unlike clang-tidy, which goes on without it, fails on a broken file.
llvm::Expected<TidyConfig> loadTidyConfig(llvm::StringRef Folder,
                                          const ConfigOverrides &Overrides);

/// The globs for our checks, given a project's `Checks`. Most projects write
/// "-*" to choose among clang-tidy's own, so it counts only where one of ours
/// is then named.
std::string ourChecksFrom(llvm::StringRef ProjectChecks);

} // namespace cuda_tidy::driver

#endif
