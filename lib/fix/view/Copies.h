// Fixes a dense copy that is thrown away, dies early, swallows writes, or goes
// with the strides of its original.

#ifndef CUDA_TIDY_FIX_VIEW_COPIES_H
#define CUDA_TIDY_FIX_VIEW_COPIES_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

Fix fixFor(FixContext &Ctx, const rules::CopyDiscarded &Found);
Fix fixFor(FixContext &Ctx, const rules::CopyDangles &Found);
Fix fixFor(FixContext &Ctx, const rules::WritesLost &Found);
Fix fixFor(FixContext &Ctx, const rules::StridesOfOriginal &Found);

} // namespace cuda_tidy::fix

#endif
