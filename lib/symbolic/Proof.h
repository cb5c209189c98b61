// Shows that conditions cannot all hold. It is sound, and far from complete.

#ifndef CUDA_TIDY_SYMBOLIC_PROOF_H
#define CUDA_TIDY_SYMBOLIC_PROOF_H

#include "symbolic/Term.h"

namespace cuda_tidy::symbolic {

/// The work starts from the first conditions: put the question there.
bool contradict(llvm::ArrayRef<Condition> Conditions);

/// Appends Test to Into, or its parts if it is a conjunction.
void addConjuncts(llvm::SmallVectorImpl<Condition> &Into, Condition Test);

} // namespace cuda_tidy::symbolic

#endif
