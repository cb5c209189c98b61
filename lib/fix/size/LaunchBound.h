// Works out how large a kernel's product can get, in the words of the code that
// launches it, so that one check there serves all its threads.

#ifndef CUDA_TIDY_FIX_SIZE_LAUNCHBOUND_H
#define CUDA_TIDY_FIX_SIZE_LAUNCHBOUND_H

#include "fix/size/RangeCheck.h"

namespace cuda_tidy::fix {

/// One check before each launch that leads to the product. None unless every
/// launch is seen, and the product's largest value can be said at each.
std::vector<RangeCheck>
checksAtLaunches(const FixContext &Ctx,
                 const rules::OverflowingProduct &Product);

} // namespace cuda_tidy::fix

#endif
