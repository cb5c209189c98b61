// Words the values for which a size wraps, in names that its own line can see.

#ifndef CUDA_TIDY_RULES_SIZE_WITNESS_H
#define CUDA_TIDY_RULES_SIZE_WITNESS_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// Such as "rows = cols = 46341": the inputs of the run's own function, or in a
/// function that it calls, the operands as they are written.
std::string wordValues(const RuleContext &Ctx, const Valuation &Values,
                       const Int &Computed);

} // namespace cuda_tidy::rules

#endif
