// What the manual says about one check: the contents of a file of kb/checks/.

#ifndef CUDA_TIDY_KB_CHECK_H
#define CUDA_TIDY_KB_CHECK_H

#include "kb/Localized.h"
#include "llvm/Support/Error.h"
#include <map>
#include <vector>

namespace cuda_tidy::kb {

struct Check {
  std::string Name;
  /// A defect contradicts itself or the API. Anything else is a hazard: right
  /// only for inputs that nothing enforces.
  bool IsDefect = false;
  /// The id of the entry that its warnings cite.
  std::string Entry;
  Localized Summary, Finds, Why;
  /// CUDA source. The lines that get a warning end in "// warning".
  std::string Example, Corrected;
  /// The example's fix is on its warning, and not on a note.
  bool FixIsSafe = false;
  Localized Fix, StrictMode;
  /// Source that only StrictMode warns about.
  std::string StrictExample;
  std::vector<Localized> Limits;
};

llvm::Expected<Check> readCheck(llvm::StringRef File, llvm::StringRef Text);

/// By name.
const std::map<std::string, Check, std::less<>> &builtinChecks();

} // namespace cuda_tidy::kb

#endif
