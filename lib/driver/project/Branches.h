// The branches of a file's #if chains, and what would make the preprocessor
// take each.

#ifndef CUDA_TIDY_DRIVER_PROJECT_BRANCHES_H
#define CUDA_TIDY_DRIVER_PROJECT_BRANCHES_H

#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuda_tidy::driver {

struct Branch {
  /// From its directive's "#" to that of the next one in its chain.
  unsigned Begin = 0, End = 0;
  /// As it is written, such as "#ifdef GPU".
  std::string Directive;
  /// The -D flags that select it, if only a build would define those macros.
  std::vector<std::string> SelectedBy;
  /// Likewise those that make the preprocessor pass over it.
  std::vector<std::string> AvoidedBy;
  /// "#if 0", which no build compiles.
  bool IsDisabled = false;
};

/// In order. Source must be followed by a NUL.
std::vector<Branch> branchesOf(llvm::StringRef Source);

} // namespace cuda_tidy::driver

#endif
