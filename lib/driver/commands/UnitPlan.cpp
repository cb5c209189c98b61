#include "driver/commands/UnitPlan.h"

#include "disk/Paths.h"
#include "driver/Console.h"
#include "driver/SourceText.h"
#include "driver/index/ProjectFiles.h"
#include "driver/project/FileKind.h"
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
  const auto *Database = cantFail(Planner.databaseFor(File));
  for (ClangArguments &Arguments : *Ways)
    Units.push_back({File, std::move(Arguments), Config->Text,
                     /*IsGuessed=*/!Database, /*OnlyLowers=*/false,
                     Planner.torchHeaderOf(File).str()});
  return Error::success();
}

static bool isBuilt(CommandPlanner &Planner, StringRef File) {
  // A broken database is reported when the file is planned.
  const auto *Database =
      expectedToOptional(Planner.databaseFor(File)).value_or(nullptr);
  return !Database || !Database->commandsFor(File).empty();
}

static std::string rootFor(const std::string &Folder) {
  // From the working directory first, since Folder may be in a submodule.
  std::optional<std::string> Repository = repositoryOf(realPath("."));
  if (Repository && isWithin(Folder, *Repository))
    return *Repository;
  return projectRootOf(Folder);
}

Expected<UnitPlan> planUnits(const UnitRequest &Request) {
  auto Owner = std::make_unique<CommandPlanner>(Request.Flags);
  CommandPlanner &Planner = *Owner;
  if (!Request.Flags.BuildPath.empty())
    if (Error Broken = Planner.databaseFor("").takeError())
      return Broken;

  std::vector<std::string> Paths = Request.Paths;
  if (Paths.empty())
    Paths.emplace_back(".");
  const std::string First = realPath(Paths.front());
  const std::string Folder =
      sys::fs::is_directory(First) ? First : parentOf(First);
  UnitPlan Plan{rootFor(Folder), Folder};
  Plan.Found = findSources(
      Paths, [&](StringRef File) { return isBuilt(Planner, File); });
  Plan.InAllShards = Plan.Found.Files;
  if (Plan.Found.Files.empty() && Plan.Found.Failures.empty() &&
      Plan.Found.IncludedHeaders.empty())
    return createStringError("no CUDA, C or C++ source to lint in " +
                             join(Paths, ", "));

  // Only a whole run can tell which headers no file included.
  if (Request.Part.Count > 1) {
    Plan.Found.IncludedHeaders.clear();
    Plan.Found.LeftOut = Request.Part.select(Plan.Found.LeftOut);
  }
  Plan.Planner = std::move(Owner);
  Plan.Units = Plan.add(
      Request.Part.select(std::exchange(Plan.Found.Files, {})), Request);
  return Plan;
}

std::shared_ptr<ProjectFiles>
UnitPlan::project(const UnitRequest &Request) const {
  return std::make_shared<ProjectFiles>(
      Folder, InAllShards,
      [&Planner = *Planner, &Request](
          const std::string &Source) -> std::optional<std::vector<Unit>> {
        std::vector<Unit> Ways;
        // A source that the database lacks is in no program, unless nvcc is
        // run past it.
        if ((isCudaSource(Source) || isBuilt(Planner, Source)) &&
            errorToBool(addUnits(Source, Request.Config, Planner, Ways)))
          return std::nullopt;
        for (Unit &Each : Ways)
          Each = Each.forLowering();
        return Ways;
      });
}

std::vector<Unit> UnitPlan::unitsOf(const std::string &File,
                                    const UnitRequest &Request) const {
  std::vector<Unit> Ways;
  consumeError(addUnits(File, Request.Config, *Planner, Ways));
  return Ways;
}

std::vector<Unit> UnitPlan::add(ArrayRef<std::string> Files,
                                const UnitRequest &Request) {
  std::vector<Unit> New;
  for (const std::string &File : Files)
    if (Error Cause = addUnits(File, Request.Config, *Planner, New))
      Found.Failures.push_back({File, toString(std::move(Cause))});
  append_range(Found.Files, Files);
  sort(Found.Files);
  return New;
}

std::string namesOf(ArrayRef<std::string> Files) {
  constexpr size_t MaxNamed = 3;
  const std::string Here = realPath(".");
  std::string Names =
      join(map_range(Files.take_front(MaxNamed),
                     [&](StringRef File) { return relativeTo(Here, File); }),
           ", ");
  if (Files.size() > MaxNamed)
    Names += " and " + utostr(Files.size() - MaxNamed) + " more";
  return Names;
}

void reportFailures(ArrayRef<Failure> Failures) {
  MapVector<StringRef, std::vector<std::string>> ByCause;
  for (const Failure &F : Failures)
    ByCause[F.Cause].push_back(F.File);
  for (auto &[Cause, Files] : ByCause)
    sayError("could not analyse " + namesOf(Files) + ": " + Cause);
  if (any_of(Failures, [](const Failure &F) {
        return StringRef(F.Cause).ends_with("file not found");
      }))
    say("name a header's folder with '-- -I FOLDER'; 'cuda-tidy doctor' tells "
        "of missing libraries");
}

} // namespace cuda_tidy::driver
