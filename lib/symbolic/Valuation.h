// Evaluates terms and conditions when each symbol has a value or a range.

#ifndef CUDA_TIDY_SYMBOLIC_VALUATION_H
#define CUDA_TIDY_SYMBOLIC_VALUATION_H

#include "symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"

namespace cuda_tidy::symbolic {

class Valuation {
public:
  /// A symbol that was never set has the range it was created with.
  void set(const Atom *Symbol, Range Bounds);
  Range of(const Atom *Factor) const;
  Range of(Term Value) const;
  /// Nothing if it depends on where in their ranges the symbols lie.
  std::optional<bool> of(Condition Test) const;

  /// Narrows the ranges by what the facts say. False if they contradict.
  bool tighten(llvm::ArrayRef<Condition> Facts);

  void forgetResults() { ++Version; }
  /// How many monomials it has evaluated.
  size_t work() const { return Work; }

private:
  Range of(const Monomial &Part) const;
  bool tighten(Condition Fact, bool &Changed);
  bool tightenAtLeastZero(Term Value, bool &Changed);

  struct Cached {
    unsigned Version = 0;
    Range Bounds;
  };

  llvm::SmallDenseMap<const Atom *, Range, 16> Given;
  // Shared subterms are evaluated once between two changes.
  mutable llvm::SmallDenseMap<const void *, Cached, 16> Cache;
  unsigned Version = 1;
  mutable size_t Work = 0;
};

} // namespace cuda_tidy::symbolic

#endif
