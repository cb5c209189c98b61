// Keeps findings and prefixes for as long as all that they depend on is the
// same.

#ifndef CUDA_TIDY_DRIVER_LINT_LINTCACHE_H
#define CUDA_TIDY_DRIVER_LINT_LINTCACHE_H

#include "disk/Store.h"
#include "driver/lint/Prefix.h"

namespace cuda_tidy::driver {

struct StoredResult {
  std::vector<Input> Inputs;
  UnitResult Result;

  static auto fields(auto &S) { return std::tie(S.Inputs, S.Result); }
};

// For the keys of entries.
uint64_t programDigest();
/// The checks read the user's contracts themselves, unseen by the recorder.
std::string contractsTextFor(llvm::StringRef File);

/// A key holds what is known before parsing: flags, configuration, contracts
/// and our own build. The value lists the files that the parse then read.
class LintCache {
public:
  LintCache(Store Entries, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk,
            bool IsOfBase);

  const Store &store() const { return Entries; }

  std::optional<StoredResult> resultOf(const Unit &U);
  /// Sets the stamp of the result.
  void keepResult(const Unit &U, UnitResult &Result, std::vector<Input> Inputs);

  /// Whether precompiling Source would give nothing new.
  bool knows(const PrefixSource &Source);
  /// Whether a stored prefix holds nearly all that the unit last read.
  bool nearlyCovers(const PrefixSource &Source, const Unit &U);
  std::optional<Prefix> usablePrefix(const PrefixSource &Source);
  void keepPrefix(const PrefixSource &Source, const Prefix &Built);

private:
  std::string keyOf(const Unit &U);
  std::string keyOf(const PrefixSource &Source) const;
  std::optional<PrefixManifest> manifestOf(const PrefixSource &Source);

  Store Entries;
  InputChecker Checker;
  /// Clang, and the variables that it reads.
  std::string Compiler;
  bool IsOfBase;
};

} // namespace cuda_tidy::driver

#endif
