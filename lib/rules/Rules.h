// The three families of rules. Each adds its findings to the context.

#ifndef CUDA_TIDY_RULES_RULES_H
#define CUDA_TIDY_RULES_RULES_H

namespace cuda_tidy::rules {

class RuleContext;

void judgeBlasCalls(RuleContext &Ctx);
void judgeSizes(RuleContext &Ctx);
void judgeViews(RuleContext &Ctx);

} // namespace cuda_tidy::rules

#endif
