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
  /// The same for nanobind/.
  std::string Nanobind;

  /// What PyTorch's extension builder would pass to the compiler.
  std::vector<std::string> extensionFlags(Language Lang) const;
  /// For a binding that does not use PyTorch.
  std::vector<std::string> bindingFlags() const;
};

/// CUDA_TIDY_TORCH, the active environment, cuda-tidy's own, the project's,
/// that of each python3, the user's packages, and the downloads.
std::vector<std::string> pythonPrefixes(llvm::StringRef ProjectRoot);
PythonHeaders findPythonHeaders(llvm::StringRef ProjectRoot);

bool isTorchHeader(llvm::StringRef Header);
/// Of two of PyTorch's headers, or "", the one that takes longer to parse; or
/// "" if both are quick.
llvm::StringRef heavierTorchHeader(llvm::StringRef Some, llvm::StringRef Other);
bool isBindingHeader(llvm::StringRef Header);

} // namespace cuda_tidy::driver

#endif
