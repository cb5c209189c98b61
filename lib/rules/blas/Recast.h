// Looks for the one mistake that explains all that is wrong with a call: its
// storage order, its flags, or its sizes.

#ifndef CUDA_TIDY_RULES_BLAS_RECAST_H
#define CUDA_TIDY_RULES_BLAS_RECAST_H

#include "rules/blas/Wrappers.h"

namespace cuda_tidy::rules {

struct Recast {
  Problem Is;
  Remedy Fix;
  /// The first argument that changes.
  Spelled At;
  /// The names of the arguments that change.
  std::vector<std::string> Names;
};

/// Wrong counts the operands whose leading dimension does not fit. Nothing is
/// returned unless the call would be right afterwards.
std::optional<Recast> findRecast(const CallModel &Model, unsigned Wrong);

/// Whether nothing is known to be wrong with any operand.
bool isSound(const CallModel &Model);

} // namespace cuda_tidy::rules

#endif
