// Selects the findings that are new since a revision.

#ifndef CUDA_TIDY_DRIVER_SELECT_SINCE_H
#define CUDA_TIDY_DRIVER_SELECT_SINCE_H

#include "driver/lint/Linter.h"
#include "driver/select/Revision.h"

namespace cuda_tidy::driver {

/// Keeps the warnings that lie on a changed line, and those with a fault that
/// linting the revision does not find.
void keepNewFindings(llvm::ArrayRef<Unit> Units,
                     llvm::MutableArrayRef<Outcome> Outcomes,
                     const std::shared_ptr<Revision> &Base,
                     LintSettings Settings);

} // namespace cuda_tidy::driver

#endif
