// The mistakes that are made while fixing a layout: a dense copy that is
// thrown away, dies early, swallows writes, or goes with the original's
// strides.

#ifndef CUDA_TIDY_RULES_VIEW_COPIES_H
#define CUDA_TIDY_RULES_VIEW_COPIES_H

#include "rules/view/Layout.h"

namespace cuda_tidy::rules {

Finding judgeDiscard(const FunctionTrace &In,
                     const domain::TensorEvent &Discard);
std::optional<Finding> judgeCopyUse(RuleContext &Ctx, const UsedTensor &Used);

} // namespace cuda_tidy::rules

#endif
