// Fixes the use of a buffer with padded rows that is not given their pitch.

#ifndef CUDA_TIDY_FIX_VIEW_PITCH_H
#define CUDA_TIDY_FIX_VIEW_PITCH_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

Fix fixFor(FixContext &Ctx, const rules::PitchNotPassed &Found);
Fix fixFor(FixContext &Ctx, const rules::PaddingIgnored &Found);

} // namespace cuda_tidy::fix

#endif
