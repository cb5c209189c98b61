// Finds the smallest sizes at which a value passes a limit.

#ifndef CUDA_TIDY_RULES_SIZE_LIMIT_H
#define CUDA_TIDY_RULES_SIZE_LIMIT_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

struct Excess {
  Outcome Result = Outcome::Safe;
  /// Such as "rows = cols = 46341".
  std::string From;
  /// Set unless the value is proven to fit.
  std::optional<Doubt> Why;
};

/// Only for an excuse is it worth asking whether what is blind could fail.
enum class Purpose { Finding, Excuse };

Excess exceeds(const RuleContext &Ctx, const Run &In, const Facts &Known,
               analysis::Path Reached, const Int &Computed, Integer Limit,
               Purpose For);

} // namespace cuda_tidy::rules

#endif
