// Finds the CUDA Toolkit's headers, without running any of its programs.

#ifndef CUDA_TIDY_DRIVER_FLAGS_TOOLKIT_H
#define CUDA_TIDY_DRIVER_FLAGS_TOOLKIT_H

#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy::driver {

struct Toolkit {
  /// Holds include/cuda.h.
  std::string Root;
  unsigned Major = 0;
  unsigned Minor = 0;
  /// With headers of the toolkit that came in packages of their own.
  std::vector<std::string> OtherFolders;

  std::string version() const;
  std::string includeFolder() const;
  /// Where a header is, or should be.
  std::string find(llvm::StringRef Header) const;
};

/// The toolkit installed under Prefix, in NVIDIA's layout or conda's.
std::optional<Toolkit> toolkitAt(llvm::StringRef Prefix);

/// Looks in CUDA_TIDY_TOOLKIT, among NVIDIA's wheels beside ours, in the usual
/// variables, beside nvcc, in the usual folders, among the downloads, and in
/// other Python environments.
llvm::Expected<Toolkit> findToolkit();

} // namespace cuda_tidy::driver

#endif
