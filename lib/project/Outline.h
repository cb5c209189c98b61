// What a file's tokens say it defines and mentions. That is enough to tell
// which files are worth a parse.

#ifndef CUDA_TIDY_PROJECT_OUTLINE_H
#define CUDA_TIDY_PROJECT_OUTLINE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/xxhash.h"
#include <string>
#include <tuple>
#include <vector>

namespace cuda_tidy::project {

/// The hash of an identifier; 0 for none. A collision costs only a parse.
using Word = uint64_t;

inline Word wordFor(llvm::StringRef Identifier) {
  return Identifier.empty() ? 0 : llvm::xxh3_64bits(Identifier);
}

/// A function's or a macro's.
struct Definition {
  Word Name = 0;
  /// The innermost class or namespace, if one is written.
  Word Scope = 0;
  uint32_t Parameters = 0;
  bool IsMacro = false;
  /// It is static, or in a namespace without a name.
  bool IsInternal = false;
  /// It calls BLAS, takes a tensor's pointer or launches a kernel.
  bool UsesDevice = false;
  /// It has a product, which it returns or may size an allocation or copy with.
  bool MakesSize = false;
  /// Sorted.
  std::vector<Word> Mentions;

  static auto fields(auto &D) {
    return std::tie(D.Name, D.Scope, D.Parameters, D.IsMacro, D.IsInternal,
                    D.UsesDevice, D.MakesSize, D.Mentions);
  }
};

/// Of all branches of its #if chains.
struct Outline {
  /// A real path.
  std::string Path;
  uint64_t Digest = 0;
  /// A build would compile it, rather than include it.
  bool IsSource = false;
  std::vector<Definition> Definitions;
  /// Sorted. Those outside of all definitions.
  std::vector<Word> Mentions;
  /// The names in its #include lines.
  std::vector<std::string> Includes;

  static auto fields(auto &O) {
    return std::tie(O.Path, O.Digest, O.IsSource, O.Definitions, O.Mentions,
                    O.Includes);
  }
};

} // namespace cuda_tidy::project

#endif
