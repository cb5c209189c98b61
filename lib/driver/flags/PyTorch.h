// Finds PyTorch's and Python's headers, without running Python.

#ifndef CUDA_TIDY_DRIVER_FLAGS_PYTORCH_H
#define CUDA_TIDY_DRIVER_FLAGS_PYTORCH_H

#include "driver/project/FileKind.h"
#include <optional>
#include <string>
#include <vector>

namespace cuda_tidy::driver {

struct PythonHeaders {
  /// Holds include/ATen; empty if PyTorch was not found.
  std::string Torch;
  /// Holds Python.h; empty if it was not found.
  std::string Python;
  /// Holds pybind11/; empty if it was not found.
  std::string Pybind;

  /// What PyTorch's extension builder would pass to the compiler.
  std::vector<std::string> extensionFlags(Language Lang) const;
  /// For a binding that does not use PyTorch.
  std::vector<std::string> bindingFlags() const;
};

/// Looks in CUDA_TIDY_TORCH, the active environment, the project's own, that of
/// python3, the user's packages, and among the downloads.
PythonHeaders findPythonHeaders(llvm::StringRef ProjectRoot);

bool isTorchHeader(llvm::StringRef Header);
bool isBindingHeader(llvm::StringRef Header);

} // namespace cuda_tidy::driver

#endif
