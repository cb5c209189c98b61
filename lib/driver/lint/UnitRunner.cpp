#include "driver/lint/UnitRunner.h"

#include "disk/Serialization.h"
#include "driver/index/ParsedProject.h"
#include "driver/lint/Checks.h"
#include "driver/lint/ProgressBar.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

struct WorkerResult {
  UnitResult Result;
  bool WasCached = false;

  static auto fields(auto &W) { return std::tie(W.Result, W.WasCached); }
};

bool isError(const Finding &F) { return F.Level == Severity::Error; }

bool refersTo(const Finding &F, StringRef File) {
  return any_of(F.messages(), [&](const Message *M) {
    return M->Place.File == File ||
           any_of(M->Fix, [&](const Edit &E) { return E.Old.File == File; });
  });
}

/// Nothing where a plain parse might say otherwise: after an error, or when a
/// finding points at the prefix's copy of a #define.
std::optional<UnitResult>
checkWithPrefix(const Unit &U, PrefixChoice Holds, LintCache &Cache,
                const IntrusiveRefCntPtr<InputRecorder> &Disk,
                CheckRequest Request) {
  std::vector<Directive> All = leadingIncludesOf(U.File, *Disk);
  ArrayRef<Directive> Lines = ArrayRef(All).take_front(Holds.Length);
  const PrefixSource Source =
      Holds.IsHeavyHeader ? PrefixSource(U) : PrefixSource(U, Lines);
  std::optional<Prefix> Precompiled = Cache.usablePrefix(Source);
  if (!Precompiled)
    return std::nullopt;

  PrefixUse Use{Source, *Precompiled, Lines};
  UnitResult Result = runChecks(U, Disk, Request, &Use);
  if (any_of(Result.Findings, [&](const Finding &F) {
        return isError(F) || refersTo(F, Source.Path);
      }))
    return std::nullopt;
  return Result;
}

} // namespace

Outcome outcomeOf(UnitResult Result, bool WasCached) {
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

Outcome outcomeOf(Expected<std::string> WorkerOutput) {
  if (!WorkerOutput)
    return {{}, toString(WorkerOutput.takeError())};
  auto Done = deserialize<WorkerResult>(*WorkerOutput);
  if (!Done)
    return {{}, "the analysis ended without a result"};
  return outcomeOf(std::move(Done->Result), Done->WasCached);
}

UnitRunner::UnitRunner(const LintSettings &Settings) : Settings(Settings) {
  if (Settings.Cache)
    Cache.emplace(*Settings.Cache, Settings.Disk, Settings.IsOfBase);
  if (Settings.Project && !(Settings.Cache && Settings.Cache->isWritable()))
    Scratch.emplace(Settings.Project->scratch(), Settings.Disk,
                    Settings.IsOfBase);
}

std::optional<StoredResult> UnitRunner::resultOf(const Unit &U) {
  std::optional<StoredResult> Kept = Cache ? Cache->resultOf(U) : std::nullopt;
  return Kept || !U.OnlyLowers || !Scratch ? Kept : Scratch->resultOf(U);
}

void UnitRunner::build(ArrayRef<PrefixSource> Missing,
                       function_ref<void()> AfterEach) {
  runInWorkers(
      Missing.size(), Settings.Limits,
      [&](size_t I) {
        // Of the workers that want one header, only the first builds it.
        const Store::Lock Held = Cache->store().lock(serialize(Missing[I]));
        auto Disk = makeIntrusiveRefCnt<InputRecorder>(Settings.Disk);
        if (!Cache->knows(Missing[I]))
          Cache->keepPrefix(Missing[I], precompile(Missing[I], Disk));
        return std::string();
      },
      [&](size_t, Expected<std::string> Result) {
        // The files are then parsed whole, and tell what is wrong.
        consumeError(Result.takeError());
        AfterEach();
      });
}

PrefixChoices UnitRunner::choose(ArrayRef<const Unit *> Units, Build Allowed) {
  if (!Cache)
    return {std::vector<std::optional<PrefixChoice>>(Units.size())};
  return choosePrefixes(Units, *Settings.Disk, *Cache,
                        Cache->store().isWritable() ? Allowed : Build::None);
}

std::vector<std::optional<PrefixChoice>>
UnitRunner::preparePrefixes(ArrayRef<const Unit *> Units) {
  PrefixChoices Choices = choose(Units, Build::Any);
  ProgressBar Progress("precompiling", Choices.Missing.size());
  build(Choices.Missing, [&] { Progress.advance(); });
  return std::move(Choices.Chosen);
}

std::optional<PrefixChoice> UnitRunner::sharedPrefixOf(const Unit &U) {
  const PrefixChoices Choices = choose(&U, Build::Shared);
  build(Choices.Missing, [] {});
  return Choices.Chosen[0];
}

void UnitRunner::keep(const Unit &U, UnitResult &Result,
                      std::vector<Input> Inputs) {
  if (LintCache *Into = cacheFor(U))
    Into->keepResult(U, Result, std::move(Inputs));
}

std::string UnitRunner::check(const Unit &U,
                              std::optional<PrefixChoice> Precompiled,
                              ParsedProject *Others, bool KeepsModule) {
  auto Disk = makeIntrusiveRefCnt<InputRecorder>(Settings.Disk);
  const Unit Lowering = U.forLowering();
  const CheckRequest Request{Others, KeepsModule && !stampOfModule(Lowering)};
  std::optional<UnitResult> Result;
  if (Precompiled)
    Result = checkWithPrefix(U, *Precompiled, *Cache, Disk, Request);
  if (!Result)
    Result = runChecks(U, Disk, Request);
  if (Request.WantsModule) {
    UnitResult Lowered{.Visits = Result->Visits,
                       .Module = std::exchange(Result->Module, {})};
    copy_if(Result->Findings, std::back_inserter(Lowered.Findings), isError);
    keep(Lowering, Lowered, Disk->inputs());
  }
  if (Others)
    Result->Others = Others->takeTrail();
  keep(U, *Result, Disk->inputs());
  return serialize(WorkerResult{std::move(*Result)});
}

std::string UnitRunner::confirm(const Unit &U, StoredResult Kept) {
  keep(U, Kept.Result, std::move(Kept.Inputs));
  return serialize(WorkerResult{std::move(Kept.Result), /*WasCached=*/true});
}

Outcome UnitRunner::lower(const Unit &U) {
  std::optional<StoredResult> Kept = resultOf(U);
  // The time of each parse is limited by itself.
  const PausedTimeout Paused;
  // Of the workers that wait for one file, only the first parses it.
  const Store::Lock Held =
      Kept ? Store::Lock() : cacheFor(U)->store().lock(serialize(U));
  if (!Kept)
    Kept = resultOf(U);
  if (Kept)
    return outcomeOf(std::move(Kept->Result), /*WasCached=*/true);
  const std::optional<PrefixChoice> Precompiled = sharedPrefixOf(U);
  Outcome Result;
  runInWorkers(
      1, Settings.Limits,
      [&](size_t) { return check(U, Precompiled, nullptr, false); },
      [&](size_t, Expected<std::string> Output) {
        Result = outcomeOf(std::move(Output));
      });
  return Result;
}

uint64_t UnitRunner::stampOfModule(const Unit &U) {
  const std::optional<StoredResult> Kept = resultOf(U);
  return Kept ? Kept->Result.Stamp : 0;
}

} // namespace cuda_tidy::driver
