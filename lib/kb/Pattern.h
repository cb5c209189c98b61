// The regular expressions by which an entry knows its failure in a log.

#ifndef CUDA_TIDY_KB_PATTERN_H
#define CUDA_TIDY_KB_PATTERN_H

#include "llvm/Support/Error.h"
#include "llvm/Support/Regex.h"
#include <memory>
#include <string>
#include <vector>

namespace cuda_tidy::kb {

/// Appends Text in lower case and without white space. Patterns see only this
/// form, so it does not matter where a terminal or a web page broke a line.
void appendFolded(llvm::StringRef Text, std::string &Folded);

/// Written as in Python or JavaScript, less what needs backtracking, so that a
/// match takes time in proportion to the text.
struct Pattern {
  /// One of the alternatives that '|' separates at the top level.
  struct Branch {
    /// Every match contains all of these. The longest comes first.
    std::vector<std::string> Literals;
    /// Every match also contains one literal of each of these sets.
    std::vector<std::vector<std::string>> Choices;
    /// It has '^' or '$', so it may match a line but not the text around it.
    bool Anchored = false;
    std::shared_ptr<const llvm::Regex> Compiled;

    bool hasLiterals(llvm::StringRef Folded) const;
    bool matches(llvm::StringRef Folded) const;
  };

  std::string Source;
  std::vector<Branch> Branches;
  /// Its characters, with repetitions written out.
  size_t Size = 0;

  static llvm::Expected<Pattern> parse(llvm::StringRef Source);
};

} // namespace cuda_tidy::kb

#endif
