// Asks, for one trace, whether the values that it cuts to fewer bits fit.

#ifndef CUDA_TIDY_RULES_SIZE_NARROWINGSURVEY_H
#define CUDA_TIDY_RULES_SIZE_NARROWINGSURVEY_H

#include "rules/Forwarding.h"
#include "rules/size/Limit.h"
#include "rules/size/Totals.h"

namespace cuda_tidy::rules {

/// The value that is cut. A launch helper that cuts an argument of its pack
/// does so for its caller, so that is what the caller wrote.
Spelled blamedFor(const domain::SizeUse &Narrowed);

class NarrowingSurvey {
public:
  NarrowingSurvey(RuleContext &Ctx, const FunctionTrace &In);

  /// Nothing for "(int)n != n", which is a test and loses nothing.
  std::optional<LimitQuestion> ask(const domain::SizeUse &Narrowed);
  /// Asked is what ask() gave. Nothing if the value is proven to fit.
  std::optional<Doubt> doubtAbout(const domain::SizeUse &Narrowed,
                                  std::optional<LimitQuestion> &Asked);

  const FunctionTrace &In;
  Totals WholeSizes;

private:
  using Predicates = llvm::SmallPtrSet<const symbolic::Predicate *, 4>;

  Predicates lateTests(const domain::SizeUse &Narrowed,
                       bool OnlyAgainstLimit) const;
  LimitQuestion askWithout(const domain::SizeUse &Narrowed,
                           const Predicates &Ignored);

  RuleContext &Ctx;
  llvm::DenseSet<const symbolic::Polynomial *> ComparedWithItself;
  /// The comparisons of each value that come after a cut of it.
  llvm::DenseMap<const symbolic::Polynomial *,
                 llvm::SmallVector<const domain::SizeUse *, 1>>
      TestsOfCut;
};

} // namespace cuda_tidy::rules

#endif
