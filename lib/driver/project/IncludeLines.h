// Lists the headers that a file names, without preprocessing it.

#ifndef CUDA_TIDY_DRIVER_PROJECT_INCLUDELINES_H
#define CUDA_TIDY_DRIVER_PROJECT_INCLUDELINES_H

#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy::driver {

struct IncludeLine {
  std::string Header;
  bool IsAngled = false;
};

std::optional<IncludeLine> parseIncludeLine(llvm::StringRef Line);

/// Those under a false #if too. Empty if the file cannot be read.
std::vector<IncludeLine> includeLinesOf(llvm::StringRef File);

} // namespace cuda_tidy::driver

#endif
