// The three families of rules. Each adds its findings to the judge.

#ifndef CUDA_TIDY_RULES_RULES_H
#define CUDA_TIDY_RULES_RULES_H

namespace cuda_tidy::rules {

class Judge;

void judgeBlasCalls(Judge &Court);
void judgeProducts(Judge &Court);
void judgeNarrowings(Judge &Court);
void judgeViews(Judge &Court);

} // namespace cuda_tidy::rules

#endif
