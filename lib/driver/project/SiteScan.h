// Tells from its tokens whether text that was not parsed may hold a site.

#ifndef CUDA_TIDY_DRIVER_PROJECT_SITESCAN_H
#define CUDA_TIDY_DRIVER_PROJECT_SITESCAN_H

#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::driver {

/// File is where the text comes from, for the contracts that apply there.
bool mayHaveSites(llvm::StringRef Text, llvm::StringRef File);

} // namespace cuda_tidy::driver

#endif
