// Spares the parser the function bodies of libraries, which no check reads.

#ifndef CUDA_TIDY_DRIVER_LINT_LIBRARYBODIES_H
#define CUDA_TIDY_DRIVER_LINT_LIBRARYBODIES_H

#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace cuda_tidy::driver {

/// In system headers, skips the bodies of plain functions, and instantiates a
/// template's only if its arguments name something of the user's: that one may
/// call a generic lambda, which would otherwise never be instantiated.
std::unique_ptr<clang::ASTConsumer> createLibraryBodySkipper();

} // namespace cuda_tidy::driver

#endif
