#include "driver/lint/Linter.h"

#include "disk/Serialization.h"
#include "driver/index/ParsedProject.h"
#include "driver/lint/PrefixChoice.h"
#include "driver/lint/ProgressBar.h"
#include "driver/lint/UnitRunner.h"
#include "project/StoredIndex.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

class Linter {
public:
  explicit Linter(const LintSettings &Settings)
      : Settings(Settings), Runner(Settings) {
    if (!Settings.Project)
      return;
    Names = &Settings.Project->namesOn(Settings.Disk, Settings.Cache);
    Project.emplace(
        *Settings.Project, *Names, Settings.Disk,
        Lowerer{[this](const Unit &U) { return Runner.lower(U); },
                [this](const Unit &U) { return Runner.stampOfModule(U); }});
  }

  std::vector<Outcome> lint(ArrayRef<Unit> Units) {
    Outcomes.resize(Units.size());
    std::vector<size_t> Changed, InDoubt;
    for (const auto [Index, U] : enumerate(Units)) {
      std::optional<StoredResult> Kept = Runner.resultOf(U);
      if (!Kept || (Project && !Project->findsTheSame(Kept->Result.Others)))
        Changed.push_back(Index);
      else if (Project && !Project->isUntouched(Kept->Result.Others))
        InDoubt.push_back(Index);
      else
        Outcomes[Index] =
            outcomeOf(std::move(Kept->Result), /*WasCached=*/true);
    }
    // The changed files leave their modules, which the others are asked about.
    lintChanged(Units, Changed);
    run("following changes", InDoubt,
        [&](size_t Job) { return confirmOrCheck(Units[InDoubt[Job]]); });
    if (Settings.Cache && Changed.size() + InDoubt.size() > 0)
      Settings.Cache->prune();
    return std::move(Outcomes);
  }

  void publish(ArrayRef<Unit> Units, ArrayRef<Outcome> Results) {
    std::map<std::string, std::set<project::Word>> Wanted;
    for (const auto [U, Result] : zip(Units, Results)) {
      if (Names->isUsedByOthers(U.File))
        Wanted[U.File].insert(0);
      for (const Trail::Import &Each : Result.Others.Imports)
        Wanted[Each.File].insert({0, Each.Asked.Name});
    }
    const std::vector Jobs(Wanted.begin(), Wanted.end());
    ProgressBar Progress("indexing", Jobs.size());
    runInWorkers(
        Jobs.size(), Settings.Limits,
        [&](size_t Job) {
          for (const project::Word Name : Jobs[Job].second)
            Project->publish(*Settings.Cache, Jobs[Job].first, Name);
          return std::string();
        },
        [&](size_t, Expected<std::string> Result) {
          // The file is then not indexed, and its users see it no more than
          // before.
          consumeError(Result.takeError());
          Progress.advance();
        });
    project::storeOutlines(*Settings.Cache, Settings.Project->root(),
                           Names->outlines());
  }

private:
  void run(StringRef Activity, ArrayRef<size_t> Indices,
           function_ref<std::string(size_t)> Work) {
    ProgressBar Progress(Activity, Indices.size());
    runInWorkers(Indices.size(), Settings.Limits, Work,
                 [&](size_t Job, Expected<std::string> Output) {
                   Outcomes[Indices[Job]] = outcomeOf(std::move(Output));
                   Progress.advance();
                 });
  }

  void lintChanged(ArrayRef<Unit> Units, ArrayRef<size_t> Changed) {
    std::vector<const Unit *> Pending;
    for (const size_t Index : Changed)
      Pending.push_back(&Units[Index]);
    const auto Prefixes = Runner.preparePrefixes(Pending);
    run("linting", Changed,
        [&](size_t Job) { return check(*Pending[Job], Prefixes[Job]); });
  }

  std::string check(const Unit &U, std::optional<PrefixChoice> Precompiled) {
    return Runner.check(U, Precompiled, Project ? &*Project : nullptr,
                        /*KeepsModule=*/Names && Names->isUsedByOthers(U.File));
  }

  std::string confirmOrCheck(const Unit &U) {
    std::optional<StoredResult> Kept = Runner.resultOf(U);
    return Kept && Project->answersTheSame(Kept->Result.Others)
               ? Runner.confirm(U, std::move(*Kept))
               : check(U, Runner.sharedPrefixOf(U));
  }

  const LintSettings &Settings;
  UnitRunner Runner;
  const project::NameIndex *Names = nullptr;
  std::optional<ParsedProject> Project;
  std::vector<Outcome> Outcomes;
};

} // namespace

std::vector<Outcome> lintUnits(ArrayRef<Unit> Units,
                               const LintSettings &Settings) {
  return Units.empty() ? std::vector<Outcome>() : Linter(Settings).lint(Units);
}

void publishIndex(ArrayRef<Unit> Units, ArrayRef<Outcome> Outcomes,
                  const LintSettings &Settings) {
  Linter(Settings).publish(Units, Outcomes);
}

} // namespace cuda_tidy::driver
