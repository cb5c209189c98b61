// Lowers types and classes.

#ifndef CUDA_TIDY_LOWER_TYPES_H
#define CUDA_TIDY_LOWER_TYPES_H

#include "lower/Lowering.h"

namespace cuda_tidy::lower {

const ir::Type &lowerType(Lowering &To, clang::QualType Written);
const ir::Class &lowerClass(Lowering &To, const clang::RecordDecl &Record);

} // namespace cuda_tidy::lower

#endif
