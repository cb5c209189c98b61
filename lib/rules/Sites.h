// Gives each site one verdict, from how it stands in its own function and in
// those that call it.

#ifndef CUDA_TIDY_RULES_SITES_H
#define CUDA_TIDY_RULES_SITES_H

#include "rules/RuleContext.h"
#include "llvm/ADT/MapVector.h"

namespace cuda_tidy::rules {

/// One for each rule. It asks nothing unless the verdicts are wanted.
class SiteSurvey {
public:
  explicit SiteSurvey(RuleContext &Ctx) : Ctx(Ctx) {}

  /// Gives nothing if the site is proven right.
  using Question = std::function<std::optional<Doubt>()>;

  /// A run comes to a site. StrictMode warns of Is and Facts if it stays
  /// undecided.
  void add(const clang::Expr &Site, const Run &In, Question Ask, Problem Is,
           Verdict Facts = Unproven{});
  void markFailing(const clang::Expr &Site) {
    Failing.insert(Ctx.placeOf(Site));
  }
  /// Adds the calls of some library functions that no run came to.
  void addUnreached(
      llvm::function_ref<bool(const analysis::Library::Contract &)> Wanted,
      Problem Is);
  /// Hands the verdicts to the context.
  void finish();

private:
  struct Entry {
    Problem Is;
    Verdict Facts;
    llvm::MapVector<const Run *, llvm::SmallVector<Question, 1>> Questions;
    /// The runs that were asked already.
    llvm::SmallPtrSet<const Run *, 4> Visited;
  };

  std::optional<Doubt> settle(const clang::Expr &Site, Entry &Known);
  std::optional<Doubt> settleIn(const Run &In, Entry &Known);

  RuleContext &Ctx;
  llvm::MapVector<const clang::Expr *, Entry> Entries;
  llvm::DenseSet<clang::SourceLocation> Failing;
};

} // namespace cuda_tidy::rules

#endif
