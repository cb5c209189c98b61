// Looks for values of symbols under which conditions all evaluate to true.

#ifndef CUDA_TIDY_SYMBOLIC_SEARCH_H
#define CUDA_TIDY_SYMBOLIC_SEARCH_H

#include "symbolic/Valuation.h"

namespace cuda_tidy::symbolic {

using Preferences = llvm::SmallDenseMap<const Atom *, Integer, 4>;

struct SearchProblem {
  llvm::ArrayRef<Condition> Conditions;
  /// The symbols that may be assigned, in the order to try them.
  llvm::ArrayRef<const Atom *> Unknowns;
  /// So many of the first unknowns get a value even if any would do.
  unsigned Wanted = 0;
  const Preferences &Preferred;
};

/// Tries at most Steps values, within the ranges of Start.
std::optional<Valuation> search(const SearchProblem &Problem,
                                const Valuation &Start, unsigned Steps);

} // namespace cuda_tidy::symbolic

#endif
