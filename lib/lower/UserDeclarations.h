// Finds what the user declares at file scope.

#ifndef CUDA_TIDY_LOWER_USERDECLARATIONS_H
#define CUDA_TIDY_LOWER_USERDECLARATIONS_H

#include "lower/LibraryFiles.h"

namespace cuda_tidy::lower {

/// In the order of the text. Of a precompiled header it loads only the user's
/// part: the libraries' would take longer than the whole analysis.
std::vector<const clang::Decl *>
userDeclarations(clang::ASTContext &Context, const LibraryFiles &Libraries);

} // namespace cuda_tidy::lower

#endif
