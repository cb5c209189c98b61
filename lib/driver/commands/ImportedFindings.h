// A unit can find a warning that lies in another source. That file has the last
// word on it: by its configuration, and by its own warning, which has a fix.

#ifndef CUDA_TIDY_DRIVER_COMMANDS_IMPORTEDFINDINGS_H
#define CUDA_TIDY_DRIVER_COMMANDS_IMPORTEDFINDINGS_H

#include "driver/commands/UnitPlan.h"
#include "driver/lint/Linter.h"

namespace cuda_tidy::driver {

/// Drops those whose check is off in their own source, or which that source
/// reports itself, in any shard of the run.
void dropImportedRepeats(llvm::MutableArrayRef<Outcome> Outcomes,
                         const UnitPlan &Plan, const UnitRequest &Request,
                         const LintSettings &Settings);

} // namespace cuda_tidy::driver

#endif
