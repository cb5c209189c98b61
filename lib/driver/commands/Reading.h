// Lints a plan's units, and then what they left unread: headers that none
// included, and code behind a macro of the build's.

#ifndef CUDA_TIDY_DRIVER_COMMANDS_READING_H
#define CUDA_TIDY_DRIVER_COMMANDS_READING_H

#include "driver/commands/UnitPlan.h"
#include "driver/lint/Linter.h"

namespace cuda_tidy::driver {

struct Reading {
  std::vector<Unit> Units;
  /// One for each unit.
  std::vector<Outcome> Outcomes;
  std::vector<coverage::Gap> Gaps;
  /// The files that were read with a macro that nobody passed, by those flags.
  std::map<std::string, std::vector<std::string>> Guesses;
};

/// Adds the headers that it lints to the plan's files.
Reading readAll(UnitPlan &Plan, const UnitRequest &Request,
                const LintSettings &Settings);

} // namespace cuda_tidy::driver

#endif
