// Parses one unit, with a precompiled prefix if it has one, and keeps what came
// of it in the cache.

#ifndef CUDA_TIDY_DRIVER_LINT_UNITRUNNER_H
#define CUDA_TIDY_DRIVER_LINT_UNITRUNNER_H

#include "driver/lint/Linter.h"
#include "driver/lint/PrefixChoice.h"

namespace cuda_tidy::driver {

class ParsedProject;

class UnitRunner {
public:
  explicit UnitRunner(const LintSettings &Settings);

  /// If its own files are unchanged. Those that it imported from may not be.
  std::optional<StoredResult> resultOf(const Unit &U);
  /// Builds those that are worth it, and gives each unit's.
  std::vector<std::optional<PrefixChoice>>
  preparePrefixes(llvm::ArrayRef<const Unit *> Units);
  /// One that is in the cache, or that other units will share.
  std::optional<PrefixChoice> sharedPrefixOf(const Unit &U);

  // These two run in a worker, and give its output.
  std::string check(const Unit &U, std::optional<PrefixChoice> Precompiled,
                    ParsedProject *Others, bool KeepsModule);
  std::string confirm(const Unit &U, StoredResult Kept);

  /// For a unit that only lowers. It parses in a process of its own.
  Outcome lower(const Unit &U);
  uint64_t stampOfModule(const Unit &U);

private:
  LintCache *cacheFor(const Unit &U) {
    return U.OnlyLowers && Scratch ? &*Scratch : Cache ? &*Cache : nullptr;
  }
  PrefixChoices choose(llvm::ArrayRef<const Unit *> Units, Build Allowed);
  void build(llvm::ArrayRef<PrefixSource> Missing,
             llvm::function_ref<void()> AfterEach);
  void keep(const Unit &U, UnitResult &Result, std::vector<Input> Inputs);

  const LintSettings &Settings;
  std::optional<LintCache> Cache;
  /// Holds the modules if the cache cannot.
  std::optional<LintCache> Scratch;
};

Outcome outcomeOf(UnitResult Result, bool WasCached);
Outcome outcomeOf(llvm::Expected<std::string> WorkerOutput);

} // namespace cuda_tidy::driver

#endif
