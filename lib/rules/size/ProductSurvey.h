// Asks whether one multiplication overflows in one trace, on any way to a use
// where that matters.

#ifndef CUDA_TIDY_RULES_SIZE_PRODUCTSURVEY_H
#define CUDA_TIDY_RULES_SIZE_PRODUCTSURVEY_H

#include "rules/size/ProductUses.h"
#include "rules/size/Sweep.h"

namespace cuda_tidy::rules {

class ProductSurvey {
public:
  /// The way on which the product fares worst.
  struct Worst {
    Outcome Result = Outcome::Safe;
    SizeProblem Is = SizeProblem::ProductWidened;
    /// Both are null if there is nothing to say of any way.
    const WayToUse *Way = nullptr;
    LimitQuestion *Question = nullptr;
    /// It spans a buffer, or would but for a test. Other products are no sites.
    bool IsSite = false;
  };

  ProductSurvey(const ProductUses &Uses, const ir::Node &Site,
                const SiteHistory &History);

  Worst judge(Purpose For);
  /// Nothing if it is proven to fit for all its uses, and not only for those
  /// that get a warning.
  std::optional<Doubt> doubt();
  /// The uses for which the questions so far have proven it to fit.
  llvm::SmallVector<const ir::Node *> provenUses();

private:
  /// What was worked out for one way.
  struct Answers {
    const WayToUse *Way;
    /// The trace of a callee has settled it.
    bool IsProven;
    bool IsClassified = false;
    std::optional<SizeProblem> Is;
    /// It has no problem, because a test keeps it within its limit.
    bool IsLimited = false;
    std::unique_ptr<LimitQuestion> ForWarning;
    /// Set once it was asked. It is ForWarning if the facts are the same.
    LimitQuestion *ForProof = nullptr;
    std::unique_ptr<LimitQuestion> WithoutOwnTests;
  };

  void classify(Answers &Of, bool MayAsk);
  LimitQuestion &proofOf(Answers &Of);
  std::unique_ptr<LimitQuestion> ask(const WayToUse &Way, Facts Assumed) const;

  const ProductUses &Uses;
  /// In the order of the trace.
  std::vector<Answers> Ways;
};

} // namespace cuda_tidy::rules

#endif
