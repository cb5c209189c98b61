// Picks the values to show for a size that wraps, in names that its own line
// can see.

#ifndef CUDA_TIDY_RULES_SIZE_EXAMPLE_H
#define CUDA_TIDY_RULES_SIZE_EXAMPLE_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// The inputs of the trace's own function, or in a function that it calls, the
/// operands as they are written.
WrapExample exampleOf(const FunctionTrace &In, const Valuation &Values,
                      const Int &Computed);

} // namespace cuda_tidy::rules

#endif
