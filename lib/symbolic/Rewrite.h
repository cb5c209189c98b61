// Substitution in terms and conditions, and splitting them into cases.

#ifndef CUDA_TIDY_SYMBOLIC_REWRITE_H
#define CUDA_TIDY_SYMBOLIC_REWRITE_H

#include "symbolic/Term.h"
#include "llvm/ADT/DenseMap.h"
#include <vector>

namespace cuda_tidy::symbolic {

class Rewrite {
public:
  /// Give all replacements and assumptions before rewriting anything.
  Rewrite &replace(const Atom *Old, Term New);
  Rewrite &assume(Condition Test);

  Term operator()(Term Value);
  Condition operator()(Condition Test);

private:
  Term atom(const Atom *Factor);

  Symbols Affected;
  llvm::DenseMap<const Atom *, Term> Atoms;
  llvm::DenseMap<const Predicate *, Condition> Conditions;
};

/// The test of some select in the argument, or a null condition.
Condition firstChoice(Term Value);
Condition firstChoice(Condition Test);

struct Case {
  llvm::SmallVector<Condition, 2> Assumed;
  llvm::SmallVector<Term, 4> Values;
};

/// Splits on the selects in the first Leading values, into at most Limit cases.
std::vector<Case> splitCases(llvm::ArrayRef<Term> Values, unsigned Leading,
                             unsigned Limit = 32);

} // namespace cuda_tidy::symbolic

#endif
