// A list of known findings, so that old code can adopt the linter at once.

#ifndef CUDA_TIDY_DRIVER_SELECT_BASELINE_H
#define CUDA_TIDY_DRIVER_SELECT_BASELINE_H

#include "driver/report/Report.h"

namespace cuda_tidy::driver {

struct BaselineEntry {
  std::string Path;
  std::string Check;
  std::string Fingerprint;
  /// For the reader; it takes no part in matching.
  std::string Message;
  /// It was recorded in version 1, which named a finding by one place, and so
  /// stands for all that finding's faults.
  bool IsWhole = false;
};

/// Whether a run would have found the entry if it were still there.
using Coverage = llvm::function_ref<bool(const BaselineEntry &)>;

class Baseline {
public:
  static llvm::Expected<Baseline> load(llvm::StringRef Path);
  static llvm::Expected<Baseline> parse(llvm::StringRef Json);
  std::string text() const;

  /// Replaces the entries that the run covers by its warnings.
  void update(const Report &R, Coverage Covers);

  /// Removes the warnings of which each fault has an entry. Returns the
  /// covered entries that matched nothing.
  std::vector<BaselineEntry> subtractFrom(Report &R, Coverage Covers) const;

private:
  std::vector<BaselineEntry> Entries;
};

} // namespace cuda_tidy::driver

#endif
