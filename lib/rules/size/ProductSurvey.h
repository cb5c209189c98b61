// Decides, for one run, which products span a buffer and can overflow on their
// way to a place where that matters.

#ifndef CUDA_TIDY_RULES_SIZE_PRODUCTSURVEY_H
#define CUDA_TIDY_RULES_SIZE_PRODUCTSURVEY_H

#include "rules/size/Limit.h"
#include "llvm/ADT/MapVector.h"

namespace cuda_tidy::rules {

struct Overflow : Excess {
  Problem Is = Problem::ProductWidened;
  const Int *Product = nullptr;
  const analysis::SizeUse *Use = nullptr;
  Integer Limit = 0;
  /// It spans a buffer, or would but for a test. Other products are no sites.
  bool IsSite = false;
};

class ProductSurvey {
public:
  ProductSurvey(RuleContext &Ctx, const Run &In);

  /// The multiplications that reach any use, in the order of the run.
  auto sites() const { return llvm::make_first_range(Reaches); }
  const Overflow &judge(const clang::Expr &Site, Purpose For);
  /// Nothing if it is proven to fit for all its uses, and not only for those
  /// that get a warning.
  std::optional<Doubt> doubtAbout(const clang::Expr &Site);

private:
  /// One way from a product to a use.
  struct Reach {
    const Int *Product;
    const analysis::SizeUse *Use;
    Integer Limit;
    /// No 32-bit variable lies between them.
    bool Direct;
    /// The 64-bit product around it has a sizeof.
    bool TimesSizeOf;
  };

  void trace(const Int &Step, Reach Way, llvm::DenseSet<const Int *> &Seen);
  unsigned extentsIn(Term Value, const Valuation &Ranges,
                     unsigned Depth = 0) const;
  bool has(Term Value, Role Wanted) const;
  bool isThreadIndex(const Int &Value) const;
  bool mayMatter(const Reach &Way) const;
  std::optional<Problem> classify(const Reach &Way, const Facts &Known);
  std::optional<Problem> classifyWide(const Reach &Way) const;
  bool isWideThreadId(const Reach &Way, const Facts &Known);
  Facts factsFor(const Reach &Way, bool ForProof = false);

  RuleContext &Ctx;
  const Run &In;
  llvm::MapVector<const clang::Expr *, llvm::SmallVector<Reach, 2>> Reaches;
  /// Products that the hardware or a test keeps small.
  llvm::DenseSet<const Int *> Excused;
  llvm::DenseSet<const Atom *> BlockShapes;
  llvm::DenseSet<const Int *> Subscripts;
  std::map<std::pair<const clang::Expr *, Purpose>, Overflow> Outcomes;
};

} // namespace cuda_tidy::rules

#endif
