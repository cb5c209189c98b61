// Looks for the one mistake that explains all that is wrong with a call: its
// storage order, its flags, or its sizes.

#ifndef CUDA_TIDY_RULES_BLAS_WHOLECALL_H
#define CUDA_TIDY_RULES_BLAS_WHOLECALL_H

#include "rules/blas/Wrappers.h"

namespace cuda_tidy::rules {

/// Wrong counts the operands whose leading dimension does not fit. Nothing is
/// returned unless the call would be right afterwards.
std::optional<WholeCallMistake> findWholeCallMistake(const CallModel &Model,
                                                     unsigned Wrong);
/// Whether one flipped flag, or two exchanged sizes, would also cure it.
bool mayBeMistakeInCall(const CallModel &Model);
/// Without the leading dimensions that only follow from new sizes.
std::vector<std::string> mistakenArguments(const WholeCallMistake &Found);

/// Whether nothing is known to be wrong with any operand.
bool isSound(const CallModel &Model);

} // namespace cuda_tidy::rules

#endif
