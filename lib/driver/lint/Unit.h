// One parse of one file, and what came of it.

#ifndef CUDA_TIDY_DRIVER_LINT_UNIT_H
#define CUDA_TIDY_DRIVER_LINT_UNIT_H

#include "driver/Finding.h"

namespace cuda_tidy::driver {

struct Unit {
  std::string File;
  /// Clang's, without the program's name and the file's.
  std::vector<std::string> Arguments;
  /// In the form of a .clang-tidy file.
  std::string Config;

  static auto fields(auto &U) {
    return std::tie(U.File, U.Arguments, U.Config);
  }
};

struct Outcome {
  std::vector<Finding> Findings;
  /// Why the unit was not analysed in full, or "".
  std::string Failure;
  bool WasCached = false;
};

} // namespace cuda_tidy::driver

#endif
