// Finds how a function already tells its caller that it failed.

#ifndef CUDA_TIDY_FIX_FAILUREEXIT_H
#define CUDA_TIDY_FIX_FAILUREEXIT_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

/// A statement that fails just before another, and releases what the last
/// failure before it does, and the buffers allocated since. Empty if the
/// function has no such way out.
std::string failureExit(const FixContext &Ctx, const clang::Stmt &Before);

/// Whether the last way out before a statement releases something first.
bool cleansUpByHand(const FixContext &Ctx, const clang::Stmt &Before);

} // namespace cuda_tidy::fix

#endif
