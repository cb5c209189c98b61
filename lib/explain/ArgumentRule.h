// Puts into words what a contract demands of one parameter.

#ifndef CUDA_TIDY_EXPLAIN_ARGUMENTRULE_H
#define CUDA_TIDY_EXPLAIN_ARGUMENTRULE_H

#include "kb/Contracts.h"
#include "kb/Localized.h"

namespace cuda_tidy::explain {

/// A sentence, or an empty text if the contract has no rule for it.
kb::Localized argumentRule(const kb::Routine &Contract,
                           llvm::StringRef Parameter);

} // namespace cuda_tidy::explain

#endif
