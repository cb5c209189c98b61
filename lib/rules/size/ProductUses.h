// Finds, in one trace, the ways from each product to its uses, and tells on
// which of them the product spans a buffer.

#ifndef CUDA_TIDY_RULES_SIZE_PRODUCTUSES_H
#define CUDA_TIDY_RULES_SIZE_PRODUCTUSES_H

#include "rules/RuleContext.h"
#include "llvm/ADT/MapVector.h"

namespace cuda_tidy::rules {

/// One way from a product to a use.
struct WayToUse {
  const Int *Product;
  const domain::SizeUse *Use;
  Integer Limit;
  /// No 32-bit variable lies between them.
  bool Direct;
  /// The 64-bit product around it has a sizeof.
  bool TimesSizeOf;
};

class ProductUses {
public:
  ProductUses(RuleContext &Ctx, const FunctionTrace &In);

  /// The multiplications that reach any use, in the order of the trace.
  auto sites() const { return llvm::make_first_range(Reaches); }
  llvm::ArrayRef<WayToUse> waysFrom(const ir::Node &Site) const;
  /// The hardware or a test keeps the product small.
  bool isKeptSmall(const WayToUse &Way) const {
    return KeptSmall.contains(Way.Product);
  }

  /// What can be told without the facts, which cost far more.
  bool mayMatter(const WayToUse &Way) const;
  /// What is wrong if the product wraps; nothing if that gets no warning.
  std::optional<SizeProblem> classify(const WayToUse &Way,
                                      const Facts &Assumed) const;

  /// What holds where the product is formed and where it is used.
  Facts factsFor(const WayToUse &Way) const;
  /// Leaves out the tests of the product itself, which say nothing of its
  /// factors if it has wrapped. Nothing if there is no such test.
  std::optional<Facts> withoutOwnTests(const WayToUse &Way,
                                       const Facts &Assumed) const;

  RuleContext &Ctx;
  const FunctionTrace &In;

private:
  void index(const domain::SizeUse &Use);
  void follow(const Int &Step, WayToUse Way,
              llvm::DenseSet<const Int *> &Visited);
  unsigned extentsIn(Term Value, const Valuation &Ranges,
                     unsigned Depth = 0) const;
  bool has(Term Value, Role Wanted) const;
  bool isThreadIndex(const Int &Value) const;
  bool isWideThreadId(const WayToUse &Way, const Facts &Assumed) const;
  std::optional<SizeProblem> classifyWide(const WayToUse &Way) const;
  std::optional<SizeProblem> problemOfUse(const WayToUse &Way) const;

  using Uses = llvm::SmallVector<const domain::SizeUse *, 1>;

  llvm::MapVector<const ir::Node *, llvm::SmallVector<WayToUse, 2>> Reaches;
  llvm::DenseSet<const Int *> KeptSmall;
  llvm::DenseSet<const Atom *> BlockShapes;
  llvm::DenseSet<const Int *> Subscripts;
  /// The comparisons that each product reaches.
  llvm::DenseMap<const Int *, Uses> Comparisons;
  /// The comparisons of a product alone, by its value.
  llvm::DenseMap<const symbolic::Polynomial *, Uses> TestsOfValue;
};

} // namespace cuda_tidy::rules

#endif
