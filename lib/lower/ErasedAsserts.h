// Remembers the asserts that NDEBUG erases, since they still say what their
// author checks.

#ifndef CUDA_TIDY_LOWER_ERASEDASSERTS_H
#define CUDA_TIDY_LOWER_ERASEDASSERTS_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace clang {
class IdentifierInfo;
class Preprocessor;
} // namespace clang

namespace cuda_tidy::lower {

/// The names in each assert, by where it was written.
using ErasedAsserts =
    llvm::DenseMap<clang::SourceLocation,
                   llvm::SmallVector<const clang::IdentifierInfo *>>;

/// Fills Into while the preprocessor runs.
void watchAsserts(clang::Preprocessor &Macros, ErasedAsserts &Into);

} // namespace cuda_tidy::lower

#endif
