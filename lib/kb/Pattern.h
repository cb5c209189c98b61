// The regular expressions by which an entry knows its failure in a log.

#ifndef CUDA_TIDY_KB_PATTERN_H
#define CUDA_TIDY_KB_PATTERN_H

#include "llvm/Support/Error.h"
#include <memory>
#include <string>

namespace re2 {
class RE2;
} // namespace re2

namespace cuda_tidy::kb {

/// Appends Text in lower case and without white space. Patterns ignore both, so
/// it does not matter where a terminal or a web page broke a line.
void appendFolded(llvm::StringRef Text, std::string &Folded);

/// RE2 matches it, in time proportional to the text.
struct Pattern {
  std::string Source;
  /// Its characters, with repetitions written out.
  size_t Size = 0;
  /// The expressions behind matches() and mayMatch().
  std::shared_ptr<const re2::RE2> Exact, Filter;

  static llvm::Expected<Pattern> parse(llvm::StringRef Source);

  bool matches(llvm::StringRef Text) const;
  /// False if no part of a text matches, given the text's folded form.
  bool mayMatch(llvm::StringRef Folded) const;
};

} // namespace cuda_tidy::kb

#endif
