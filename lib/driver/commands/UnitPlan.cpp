#include "driver/commands/UnitPlan.h"

#include "driver/Console.h"
#include "driver/Paths.h"
#include "driver/SourceText.h"
#include "driver/project/ProjectRoot.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

/// clang-tidy looks for a NOLINT from one "\n" to the next.
static bool misplacesNolint(StringRef Text) {
  return Text.contains("NOLINT") &&
         any_of(split(Text, '\n'), [](StringRef Line) {
           return Line.contains("NOLINT") && Line.trim().contains('\r');
         });
}

static Error addUnits(const std::string &File, const ConfigOverrides &Overrides,
                      CommandPlanner &Planner, std::vector<Unit> &Units) {
  Expected<std::string> Text = readText(File);
  if (!Text)
    return Text.takeError();
  if (misplacesNolint(*Text))
    return createStringError("NOLINT does not work on lines that end in a lone "
                             "CR; save it with LF or CRLF");
  Expected<TidyConfig> Config = loadTidyConfig(parentOf(File), Overrides);
  if (!Config)
    return Config.takeError();
  auto Ways = Planner.plan(File, Config->ExtraArguments);
  if (!Ways)
    return Ways.takeError();
  for (ClangArguments &Arguments : *Ways)
    Units.push_back({File, std::move(Arguments), Config->Text});
  return Error::success();
}

static std::string rootFor(const std::string &Path) {
  // From the working directory first, since Path may be in a submodule.
  std::optional<std::string> Repository = repositoryOf(realPath("."));
  if (Repository && isWithin(Path, *Repository))
    return *Repository;
  return projectRootOf(sys::fs::is_directory(Path) ? Path : parentOf(Path));
}

Expected<UnitPlan> planUnits(const UnitRequest &Request) {
  CommandPlanner Planner(Request.Flags);
  if (!Request.Flags.BuildPath.empty())
    if (Error Broken = Planner.databaseFor("").takeError())
      return Broken;

  std::vector<std::string> Paths = Request.Paths;
  if (Paths.empty())
    Paths.emplace_back(".");
  UnitPlan Plan{rootFor(realPath(Paths.front()))};
  Plan.Found = findSources(Paths, [&](StringRef File) {
    // A broken database is reported below.
    const auto *Database =
        expectedToOptional(Planner.databaseFor(File)).value_or(nullptr);
    return !Database || !Database->commandsFor(File).empty();
  });
  if (Plan.Found.Files.empty() && Plan.Found.Failures.empty())
    return createStringError("no CUDA, C or C++ source to lint in " +
                             join(Paths, ", "));

  Plan.Found.Files = Request.Part.select(Plan.Found.Files);
  for (const std::string &File : Plan.Found.Files)
    if (Error Cause = addUnits(File, Request.Config, Planner, Plan.Units))
      Plan.Found.Failures.push_back({File, toString(std::move(Cause))});
  return Plan;
}

void reportFailures(ArrayRef<Failure> Failures) {
  constexpr size_t MaxNamed = 3;
  std::string Here = realPath(".");
  MapVector<StringRef, std::vector<std::string>> ByCause;
  for (const Failure &F : Failures)
    ByCause[F.Cause].push_back(relativeTo(Here, F.File));
  for (auto &[Cause, Files] : ByCause) {
    std::string Names = join(ArrayRef(Files).take_front(MaxNamed), ", ");
    if (Files.size() > MaxNamed)
      Names += " and " + utostr(Files.size() - MaxNamed) + " more";
    sayError("could not analyse " + Names + ": " + Cause);
  }
  if (any_of(Failures, [](const Failure &F) {
        return StringRef(F.Cause).ends_with("file not found");
      }))
    say("name a header's folder with '-- -I FOLDER'; 'cuda-tidy doctor' tells "
        "of missing libraries");
}

} // namespace cuda_tidy::driver
