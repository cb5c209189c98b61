// `cuda-tidy PATH...`: lints, reports, and fixes.

#include "driver/Console.h"
#include "driver/Paths.h"
#include "driver/commands/Commands.h"
#include "driver/commands/LintOptions.h"
#include "driver/lint/Linter.h"
#include "driver/project/ProjectRoot.h"
#include "driver/rewrite/FixPlan.h"
#include "driver/rewrite/ReplaceFile.h"

using namespace llvm;

namespace cuda_tidy::driver {

int runLint(ArrayRef<const char *> Arguments) {
  LintOptions Options;
  if (std::optional<int> Exit = Options.parse(Arguments))
    return *Exit;
  Expected<UnitPlan> Plan = planUnits(Options.Request);
  if (!Plan)
    return fail(Plan.takeError());
  std::optional<LintCache> Cache;
  if (!Options.NoCache) {
    Expected<Store> Entries = Store::forUser();
    if (!Entries)
      return fail(Entries.takeError());
    Cache.emplace(std::move(*Entries));
  }

  Report R{realPath("."), {}, Plan->Found.Failures};
  std::vector<std::vector<Finding>> PerUnit;
  std::vector<Outcome> Outcomes =
      lintUnits(Plan->Units, Options.Limits, Cache ? &*Cache : nullptr);
  for (auto [U, Result] : zip(Plan->Units, Outcomes)) {
    PerUnit.push_back(std::move(Result.Findings));
    if (!Result.Failure.empty())
      R.Failures.push_back({U.File, Result.Failure});
  }
  R.Findings = mergeFindings(std::move(PerUnit));
  Options.Format->Write(R, outs());
  reportFailures(R.Failures);
  if (!R.Failures.empty())
    return ExitTrouble;
  if (Options.Fix || Options.FixNotes)
    for (const auto &[File, Text] :
         planFixes(R.warnings(), Options.FixNotes, R.Texts).NewTexts)
      if (Error Problem = replaceFile(File, Text, R.Texts[File].bytes()))
        return fail(std::move(Problem));
  return R.warnings().empty() ? ExitClean : ExitFindings;
}

} // namespace cuda_tidy::driver
