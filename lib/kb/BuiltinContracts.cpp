// The files of kb/api/, as built into the binaries.

#include "kb/Contracts.h"

namespace cuda_tidy::kb {

const Contracts &Contracts::builtin() {
  static const Contracts Builtin = [] {
    const std::pair<llvm::StringRef, llvm::StringRef> Files[] = {
#include "Contracts.inc"
    };
    Contracts All;
    for (auto [Name, Text] : Files)
      if (llvm::Error Fault = All.addFile(Name, Text))
        llvm::report_fatal_error(std::move(Fault), /*gen_crash_diag=*/false);
    return All;
  }();
  return Builtin;
}

} // namespace cuda_tidy::kb
