// Shows how far a run is, on a terminal only.

#ifndef CUDA_TIDY_DRIVER_LINT_PROGRESSBAR_H
#define CUDA_TIDY_DRIVER_LINT_PROGRESSBAR_H

#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::driver {

class ProgressBar {
public:
  ProgressBar(llvm::StringRef Activity, size_t Steps);
  /// Erases the bar.
  ~ProgressBar();
  ProgressBar(const ProgressBar &) = delete;

  void advance();

private:
  void draw() const;

  llvm::StringRef Activity;
  size_t Steps;
  size_t Done = 0;
  bool IsShown;
};

} // namespace cuda_tidy::driver

#endif
