// Tells from the tokens before a brace what it opens. Macros are not expanded,
// so this is a guess; a wrong one costs a parse, or leaves a site undecided.

#ifndef CUDA_TIDY_DRIVER_INDEX_HEADING_H
#define CUDA_TIDY_DRIVER_INDEX_HEADING_H

#include "driver/RawTokens.h"
#include "llvm/ADT/ArrayRef.h"

namespace cuda_tidy::driver {

struct Heading {
  /// An extern "C" block is a namespace without a name.
  enum class Kind { Initialiser, Namespace, Class, Function };

  Kind Is = Kind::Initialiser;
  /// All operators are called "operator".
  llvm::StringRef Name;
  /// It is static, or a namespace that hides its members.
  bool IsInternal = false;

  // Of a function.
  llvm::StringRef Qualifier;
  unsigned Parameters = 0;
  /// The position of the token after its name.
  size_t NameEnd = 0;
};

/// Tokens run from the end of the last declaration up to the brace.
Heading readHeading(llvm::ArrayRef<RawToken> Tokens);

} // namespace cuda_tidy::driver

#endif
