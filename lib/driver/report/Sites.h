// The verdicts on a run's sites, and the code that it skipped.

#ifndef CUDA_TIDY_DRIVER_REPORT_SITES_H
#define CUDA_TIDY_DRIVER_REPORT_SITES_H

#include "driver/report/Report.h"

namespace cuda_tidy::driver {

/// One for each place and family, in order, with the worst verdict that any
/// unit gave.
std::vector<coverage::Site> mergeSites(std::vector<coverage::Site> Sites);
llvm::StringRef nameOf(coverage::Verdict Is);
/// A line for each site, and for each gap.
void writeCoverage(const Report &R, llvm::raw_ostream &Out);

} // namespace cuda_tidy::driver

#endif
