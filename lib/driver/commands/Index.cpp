// `cuda-tidy index`: stores what the plugin and the editor need of other files.

#include "driver/Console.h"
#include "driver/commands/Commands.h"
#include "driver/commands/LintOptions.h"
#include "driver/commands/Reading.h"
#include "driver/index/ProjectFiles.h"

using namespace llvm;

namespace cuda_tidy::driver {

constexpr StringLiteral Usage =
    R"(Usage: cuda-tidy index [PATH...] [OPTION...] [-- COMPILER_FLAG...]

Stores in the cache what the verdicts of these files need of other files.
Stock clang-tidy with the plugin then finds what the command finds.
Exits with 0, or with 2 if something was not analysed.
)";

int runIndex(ArrayRef<const char *> Arguments) {
  LintOptions Options;
  CommandLine Command = Options.commandLine();
  Command.Usage = Usage;
  erase_if(Command.Options, [](const Option &Each) {
    return !is_contained(
        {"-p", "--checks", "--strict", "--shard", "-j", "--timeout"},
        Each.Name);
  });
  if (const std::optional<int> Exit =
          Options.parse(Arguments, std::move(Command)))
    return *Exit;
  Expected<UnitPlan> Plan = planUnits(Options.Request);
  if (!Plan)
    return fail(Plan.takeError());
  LintSettings Settings{.Limits = Options.Limits,
                        .Project = Plan->project(Options.Request)};
  if (Error Problem = Store::forUser().moveInto(Settings.Cache))
    return fail(std::move(Problem));
  if (!Settings.Cache->isWritable())
    return fail(createStringError("cannot write the index to '" +
                                  Settings.Cache->folder() +
                                  "'; set XDG_CACHE_HOME"));

  // Only an analysis tells what a verdict waits for.
  const Reading All = readAll(*Plan, Options.Request, Settings);
  publishIndex(All.Units, All.Outcomes, Settings);
  std::vector<Failure> &Failures = Plan->Found.Failures;
  for (const auto [U, Result] : zip(All.Units, All.Outcomes))
    if (!Result.Failure.empty() &&
        (Failures.empty() || Failures.back().File != U.File))
      Failures.push_back({U.File, Result.Failure});
  reportFailures(Failures);
  say("indexed " + counted(Plan->Found.Files.size(), "file"));
  return Failures.empty() ? ExitClean : ExitTrouble;
}

} // namespace cuda_tidy::driver
