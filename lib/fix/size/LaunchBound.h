// Works out how large a kernel's product can get, in the words of the code that
// launches it, so that one check there serves all its threads.

#ifndef CUDA_TIDY_FIX_SIZE_LAUNCHBOUND_H
#define CUDA_TIDY_FIX_SIZE_LAUNCHBOUND_H

#include "fix/size/RangeCheck.h"

namespace cuda_tidy::fix {

/// The check before one launch, for a value in the kernel's own trace and the
/// facts where it is used. Nothing if its largest value cannot be said there.
std::optional<RangeCheck>
checkAtLaunch(const FixContext &Ctx, const FunctionTrace &Kernel,
              const clang::CUDAKernelCallExpr &Launch, const Int &Value,
              llvm::ArrayRef<Condition> Given, Integer Limit);

} // namespace cuda_tidy::fix

#endif
