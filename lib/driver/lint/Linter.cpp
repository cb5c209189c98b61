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
static std::optional<std::vector<Finding>>
checkWithPrefix(const Unit &U, size_t Length, LintCache &Cache,
                const IntrusiveRefCntPtr<InputRecorder> &Disk) {
  auto Text = Disk->getBufferForFile(U.File);
  if (!Text)
    return std::nullopt;
  std::vector<Directive> All = leadingIncludesOf((*Text)->getBuffer().str());
  ArrayRef<Directive> Lines = ArrayRef(All).take_front(Length);
  PrefixSource Source(U, Lines);
  std::optional<Prefix> Precompiled = Cache.usablePrefix(Source);
  if (!Precompiled)
    return std::nullopt;

  PrefixUse Use{Source, *Precompiled, Lines};
  std::vector<Finding> Findings = runChecks(U, Disk, &Use);
  if (any_of(Findings, [&](const Finding &F) {
        return isError(F) || refersTo(F, Source.Path);
      }))
    return std::nullopt;
  return Findings;
}

static std::vector<Finding>
check(const Unit &U, std::optional<size_t> PrefixLength, LintCache *Cache) {
  auto Disk = makeIntrusiveRefCnt<InputRecorder>();
  std::optional<std::vector<Finding>> Findings;
  if (PrefixLength)
    Findings = checkWithPrefix(U, *PrefixLength, *Cache, Disk);
  if (!Findings)
    Findings = runChecks(U, Disk);
  if (Cache)
    Cache->keepFindings(U, *Findings, Disk->inputs());
  return std::move(*Findings);
}

static void buildPrefixes(ArrayRef<PrefixSource> Sources, WorkerLimits Limits,
                          LintCache &Cache) {
  ProgressBar Progress("precompiling", Sources.size());
  runInWorkers(
      Sources.size(), Limits,
      [&](size_t I) {
        Cache.keepPrefix(Sources[I], precompile(Sources[I]));
        return std::string();
      },
      [&](size_t, Expected<std::string> Result) {
        // The files are then parsed whole, and tell what is wrong.
        consumeError(Result.takeError());
        Progress.advance();
      });
}

static Outcome outcomeOf(std::vector<Finding> Findings, bool WasCached) {
  auto Error = find_if(Findings, isError);
  std::string Failure = Error == Findings.end() ? "" : Error->Main.Text;
  return {std::move(Findings), Failure, WasCached};
}

static Outcome outcomeOf(Expected<std::string> WorkerOutput) {
  if (!WorkerOutput)
    return {{}, toString(WorkerOutput.takeError())};
  auto Findings = deserialize<std::vector<Finding>>(*WorkerOutput);
  if (!Findings)
    return {{}, "the analysis ended without a result"};
  return outcomeOf(std::move(*Findings), /*WasCached=*/false);
}

std::vector<Outcome> lintUnits(ArrayRef<Unit> Units, WorkerLimits Limits,
                               LintCache *Cache) {
  std::vector<Outcome> Outcomes(Units.size());
  std::vector<const Unit *> Pending;
  for (auto [U, Result] : zip(Units, Outcomes)) {
    if (auto Findings = Cache ? Cache->findingsOf(U) : std::nullopt)
      Result = outcomeOf(std::move(*Findings), /*WasCached=*/true);
    else
      Pending.push_back(&U);
  }
  if (Pending.empty())
    return Outcomes;

  PrefixChoices Prefixes;
  if (Cache) {
    Prefixes = choosePrefixes(Pending, *Cache);
    buildPrefixes(Prefixes.Missing, Limits, *Cache);
  }
  Prefixes.Lengths.resize(Pending.size());

  ProgressBar Progress("linting", Pending.size());
  runInWorkers(
      Pending.size(), Limits,
      [&](size_t I) {
        return serialize(check(*Pending[I], Prefixes.Lengths[I], Cache));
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
