// A file's tokens as they are written, without comments or preprocessing.

#ifndef CUDA_TIDY_DRIVER_RAWTOKENS_H
#define CUDA_TIDY_DRIVER_RAWTOKENS_H

#include "llvm/ADT/StringRef.h"
#include <memory>
#include <optional>

namespace clang {
class Lexer;
} // namespace clang

namespace cuda_tidy::driver {

struct RawToken {
  llvm::StringRef Text;
  unsigned Offset;
  bool StartsLine;
  bool FollowsSpace;

  bool isWord() const;
};

class RawTokens {
public:
  /// Source must be followed by a NUL, as the bytes of a std::string are.
  explicit RawTokens(llvm::StringRef Source);
  ~RawTokens();

  std::optional<RawToken> next();

private:
  llvm::StringRef Source;
  std::unique_ptr<clang::Lexer> Lexer;
};

} // namespace cuda_tidy::driver

#endif
