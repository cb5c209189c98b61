// A precompiled header of leading includes, which files and runs share.

#ifndef CUDA_TIDY_DRIVER_LINT_PREFIX_H
#define CUDA_TIDY_DRIVER_LINT_PREFIX_H

#include "disk/Inputs.h"
#include "driver/lint/LeadingIncludes.h"
#include "driver/lint/Unit.h"
#include "llvm/ADT/SmallVector.h"

namespace cuda_tidy::driver {

/// The header to precompile. It exists only in memory.
struct PrefixSource {
  std::string Path;
  std::string Text;
  std::vector<std::string> Arguments;

  PrefixSource(const Unit &U, llvm::ArrayRef<Directive> Lines);
  /// Only the unit's heavy header, which files share whatever else they
  /// include.
  explicit PrefixSource(const Unit &U);

  static auto fields(auto &P) { return std::tie(P.Path, P.Text, P.Arguments); }
};

/// An #include in one of the user's headers. A fix that adds another must
/// know of it, though the preprocessor no longer passes by.
struct PrecompiledInclude {
  /// Of the "#", as the precompiled header numbers places.
  uint32_t Location = 0;
  std::string Header;
  bool IsAngled = false;

  static auto fields(auto &I) {
    return std::tie(I.Location, I.Header, I.IsAngled);
  }
};

struct PrefixManifest {
  std::vector<Input> Inputs;
  std::vector<PrecompiledInclude> Includes;
  std::vector<FileVisit> Visits;
  /// False if the includes did not compile, so that no run tries again.
  bool IsUsable = false;

  static auto fields(auto &M) {
    return std::tie(M.Inputs, M.Includes, M.Visits, M.IsUsable);
  }
};

struct Prefix {
  PrefixManifest Manifest;
  std::unique_ptr<llvm::MemoryBuffer> Storage;
  llvm::StringRef Bytes;
};

/// All that the parser reads goes through Disk.
Prefix precompile(const PrefixSource &Source,
                  const llvm::IntrusiveRefCntPtr<InputRecorder> &Disk);

} // namespace cuda_tidy::driver

#endif
