// Tells from tokens alone whether code could hold a site.

#ifndef CUDA_TIDY_DRIVER_PROJECT_SITESCAN_H
#define CUDA_TIDY_DRIVER_PROJECT_SITESCAN_H

#include "driver/RawTokens.h"
#include "kb/Contracts.h"

namespace cuda_tidy::driver {

class SiteSigns {
public:
  struct Found {
    bool Product = false;
    /// An allocation or a copy.
    bool Buffer = false;
    /// A BLAS call, a tensor's pointer, a launch or a kernel's index.
    bool Device = false;
  };

  explicit SiteSigns(const kb::Contracts &Contracts) : Contracts(Contracts) {}

  Found in(llvm::ArrayRef<RawToken> Tokens);

private:
  Found ofCall(llvm::StringRef Name);

  const kb::Contracts &Contracts;
  llvm::StringMap<Found> Calls;
};

/// File tells whose contracts apply.
bool mayHaveSites(llvm::StringRef Text, llvm::StringRef File);
bool fileMayHaveSites(llvm::StringRef File);

/// Whether it has a "<<<" that no #if guards, and so compiles only as CUDA.
bool alwaysLaunchesKernel(llvm::StringRef File);

} // namespace cuda_tidy::driver

#endif
