#include "driver/lint/Linter.h"

#include "driver/Serialization.h"
#include "driver/lint/Checks.h"
#include "driver/lint/PrefixChoice.h"
#include "driver/lint/ProgressBar.h"

using namespace llvm;

namespace cuda_tidy::driver {

static bool isError(const Finding &F) { return F.Level == Severity::Error; }

static bool refersTo(const Finding &F, StringRef File) {
  return any_of(F.messages(), [&](const Message *M) {
    return M->Place.File == File ||
           any_of(M->Fix, [&](const Edit &E) { return E.Old.File == File; });
  });
}

/// Nothing where a plain parse might say otherwise: after an error, or when a
/// finding points at the prefix's copy of a #define.
static std::optional<UnitResult>
checkWithPrefix(const Unit &U, size_t Length, LintCache &Cache,
                const IntrusiveRefCntPtr<InputRecorder> &Disk) {
  std::vector<Directive> All = leadingIncludesOf(U.File, *Disk);
  ArrayRef<Directive> Lines = ArrayRef(All).take_front(Length);
  PrefixSource Source(U, Lines);
  std::optional<Prefix> Precompiled = Cache.usablePrefix(Source);
  if (!Precompiled)
    return std::nullopt;

  PrefixUse Use{Source, *Precompiled, Lines};
  UnitResult Result = runChecks(U, Disk, &Use);
  if (any_of(Result.Findings, [&](const Finding &F) {
        return isError(F) || refersTo(F, Source.Path);
      }))
    return std::nullopt;
  return Result;
}

static UnitResult check(const Unit &U, std::optional<size_t> PrefixLength,
                        const LintSettings &Settings,
                        std::optional<LintCache> &Cache) {
  auto Disk = makeIntrusiveRefCnt<InputRecorder>(Settings.Disk);
  std::optional<UnitResult> Result;
  if (PrefixLength)
    Result = checkWithPrefix(U, *PrefixLength, *Cache, Disk);
  if (!Result)
    Result = runChecks(U, Disk);
  if (Cache)
    Cache->keepResult(U, *Result, Disk->inputs());
  return std::move(*Result);
}

static void buildPrefixes(ArrayRef<PrefixSource> Sources,
                          const LintSettings &Settings, LintCache &Cache) {
  ProgressBar Progress("precompiling", Sources.size());
  runInWorkers(
      Sources.size(), Settings.Limits,
      [&](size_t I) {
        auto Disk = makeIntrusiveRefCnt<InputRecorder>(Settings.Disk);
        Cache.keepPrefix(Sources[I], precompile(Sources[I], Disk));
        return std::string();
      },
      [&](size_t, Expected<std::string> Result) {
        // The files are then parsed whole, and tell what is wrong.
        consumeError(Result.takeError());
        Progress.advance();
      });
}

static Outcome outcomeOf(UnitResult Result, bool WasCached) {
  const std::vector<Finding> &Findings = Result.Findings;
  // Of several errors, a missing header is the cause, and "too many" is none.
  auto Rank = [](const Finding &F) {
    return std::tuple(isError(F),
                      StringRef(F.Main.Text).ends_with("file not found"),
                      !F.Main.Place.File.empty());
  };
  auto Cause = std::ranges::max_element(Findings, {}, Rank);
  std::string Failure =
      Cause != Findings.end() && isError(*Cause) ? Cause->Main.Text : "";
  return {std::move(Result), Failure, WasCached};
}

static Outcome outcomeOf(Expected<std::string> WorkerOutput) {
  if (!WorkerOutput)
    return {{}, toString(WorkerOutput.takeError())};
  auto Result = deserialize<UnitResult>(*WorkerOutput);
  if (!Result)
    return {{}, "the analysis ended without a result"};
  return outcomeOf(std::move(*Result), /*WasCached=*/false);
}

std::vector<Outcome> lintUnits(ArrayRef<Unit> Units,
                               const LintSettings &Settings) {
  std::optional<LintCache> Cache;
  if (Settings.Cache && !Units.empty())
    Cache.emplace(*Settings.Cache, Settings.Disk, Settings.IsOfBase);

  std::vector<Outcome> Outcomes(Units.size());
  std::vector<const Unit *> Pending;
  for (auto [U, Result] : zip(Units, Outcomes)) {
    if (auto Kept = Cache ? Cache->resultOf(U) : std::nullopt)
      Result = outcomeOf(std::move(*Kept), /*WasCached=*/true);
    else
      Pending.push_back(&U);
  }
  if (Pending.empty())
    return Outcomes;

  PrefixChoices Prefixes;
  if (Cache) {
    Prefixes = choosePrefixes(Pending, *Settings.Disk, *Cache);
    buildPrefixes(Prefixes.Missing, Settings, *Cache);
  }
  Prefixes.Lengths.resize(Pending.size());

  ProgressBar Progress("linting", Pending.size());
  runInWorkers(
      Pending.size(), Settings.Limits,
      [&](size_t I) {
        return serialize(
            check(*Pending[I], Prefixes.Lengths[I], Settings, Cache));
      },
      [&](size_t I, Expected<std::string> Output) {
        Outcomes[Pending[I] - Units.begin()] = outcomeOf(std::move(Output));
        Progress.advance();
      });
  if (Cache)
    Cache->store().prune();
  return Outcomes;
}

} // namespace cuda_tidy::driver
