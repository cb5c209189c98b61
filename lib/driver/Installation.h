// Where the parts of this installation, or of this build, are.

#ifndef CUDA_TIDY_DRIVER_INSTALLATION_H
#define CUDA_TIDY_DRIVER_INSTALLATION_H

#include <string>

namespace cuda_tidy::driver {

struct Installation {
  std::string Program;
  std::string Plugin;
  std::string Clangd;
  /// The headers that make clang accept what nvcc does.
  std::string CompatibilityHeaders;
  /// Clang's own headers are in its include/.
  std::string ResourceFolder;
  /// Never run, and need not exist: clang looks near it for the C++ library.
  std::string Clang;
  std::string SetupScript;
  /// The site-packages folder that it lies in, if it came as a wheel.
  std::string Packages;

  static const Installation &get();
};

} // namespace cuda_tidy::driver

#endif
