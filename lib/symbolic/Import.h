// Copies terms and conditions from one algebra into another.

#ifndef CUDA_TIDY_SYMBOLIC_IMPORT_H
#define CUDA_TIDY_SYMBOLIC_IMPORT_H

#include "symbolic/Algebra.h"

namespace cuda_tidy::symbolic {

/// Each symbol becomes a new one with the same bounds and provenance, and stays
/// that one for as long as the import lives.
class Import {
public:
  explicit Import(Algebra &Into) : Into(Into) {}

  /// Copies symbols ahead of their use, so that the copies have this order.
  void reserve(llvm::ArrayRef<const Atom *> Originals);

  Term operator()(const Atom *Factor);
  Term operator()(Term Value);
  Condition operator()(Condition Test);

private:
  Term copyCompound(const Atom &Factor);

  Algebra &Into;
  llvm::DenseMap<const Atom *, Term> Atoms;
  llvm::DenseMap<const Predicate *, Condition> Conditions;
};

} // namespace cuda_tidy::symbolic

#endif
