// --dump-ir and --dump-trace: shows what the analysis makes of a function.

#ifndef CUDA_TIDY_DRIVER_COMMANDS_DUMP_H
#define CUDA_TIDY_DRIVER_COMMANDS_DUMP_H

#include "driver/commands/LintOptions.h"

namespace cuda_tidy::driver {

/// Returns the exit code.
int runDump(const LintOptions &Options, UnitPlan Plan);

} // namespace cuda_tidy::driver

#endif
