// Finds how a function already tells its caller that it failed.

#ifndef CUDA_TIDY_RULES_FAILUREEXIT_H
#define CUDA_TIDY_RULES_FAILUREEXIT_H

#include "rules/Judge.h"

namespace cuda_tidy::rules {

/// A statement that fails just before another, and releases what the last
/// failure before it does, and the buffers allocated since. Empty if the
/// function has no such way out.
std::string failureExit(const Judge &Court, const clang::Stmt &Before);

} // namespace cuda_tidy::rules

#endif
