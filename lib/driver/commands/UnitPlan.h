// From the paths and flags on a command line to the units to parse.

#ifndef CUDA_TIDY_DRIVER_COMMANDS_UNITPLAN_H
#define CUDA_TIDY_DRIVER_COMMANDS_UNITPLAN_H

#include "driver/flags/CommandPlanner.h"
#include "driver/lint/Unit.h"
#include "driver/project/SourceSearch.h"
#include "driver/project/TidyConfig.h"

namespace cuda_tidy::driver {

class ProjectFiles;

struct UnitRequest {
  /// None means the working directory.
  std::vector<std::string> Paths;
  FlagOptions Flags;
  ConfigOverrides Config;
  Shard Part;
};

struct UnitPlan {
  /// The repository, or failing that the project, of the first path.
  std::string Root;
  /// That of the first path.
  std::string Folder;
  Sources Found;
  /// The files of all shards, sorted.
  std::vector<std::string> InAllShards;
  /// Those of one file are adjacent, and its main one is first.
  std::vector<Unit> Units;
  std::unique_ptr<CommandPlanner> Planner;

  /// It refers to the planner and to the request.
  std::shared_ptr<ProjectFiles> project(const UnitRequest &Request) const;
  /// None if they cannot be worked out.
  std::vector<Unit> unitsOf(const std::string &File,
                            const UnitRequest &Request) const;
  /// Adds files to those found, and returns their units.
  std::vector<Unit> add(llvm::ArrayRef<std::string> Files,
                        const UnitRequest &Request);
};

/// Fails if there is nothing to lint. A file that cannot be read, or whose
/// flags or configuration cannot, is among the plan's failures.
llvm::Expected<UnitPlan> planUnits(const UnitRequest &Request);

/// The first few, as seen from the working directory.
std::string namesOf(llvm::ArrayRef<std::string> Files);
/// Says each on stderr; files with one cause share a line.
void reportFailures(llvm::ArrayRef<Failure> Failures);

} // namespace cuda_tidy::driver

#endif
