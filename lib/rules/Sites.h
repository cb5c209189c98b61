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

  /// The trace of a function comes to a site. StrictMode warns of Is and Facts
  /// if it stays undecided.
  void add(const ir::Node &Site, const ir::Function &In, Question Ask,
           Problem Is, Verdict Facts);
  void markFailing(const ir::Node &Site) { Failing.insert(Site.place()); }
  /// Adds the calls of some library functions that no trace came to.
  void addUnreached(
      llvm::function_ref<bool(const models::Library::Contract &)> Wanted,
      Problem Is, llvm::function_ref<Verdict(const ir::Node &)> FactsOf);
  /// Hands the verdicts to the context.
  void finish();

private:
  struct Entry {
    Problem Is;
    Verdict Facts;
    llvm::MapVector<const ir::Function *, llvm::SmallVector<Question, 1>>
        Questions;
  };

  std::optional<Doubt> settle(const ir::Node &Site, const Entry &Asked);

  RuleContext &Ctx;
  llvm::MapVector<const ir::Node *, Entry> Entries;
  llvm::DenseSet<ir::Place> Failing;
};

} // namespace cuda_tidy::rules

#endif
