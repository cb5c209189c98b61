// Reports a matrix object with a pitch whose data a copy or a kernel takes for
// a dense block.

#ifndef CUDA_TIDY_RULES_VIEW_PADDEDOBJECTS_H
#define CUDA_TIDY_RULES_VIEW_PADDEDOBJECTS_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

void judgeFlatUses(RuleContext &Ctx, const FunctionTrace &In);

} // namespace cuda_tidy::rules

#endif
