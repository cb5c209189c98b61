// The names in a file's text, read without the preprocessor, so that inactive
// branches and the bodies of macros are seen too.

#ifndef CUDA_TIDY_FIX_RAWNAMES_H
#define CUDA_TIDY_FIX_RAWNAMES_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringMap.h"
#include <vector>

namespace clang {
class ASTContext;
} // namespace clang

namespace cuda_tidy::fix {

class RawNames {
public:
  RawNames(const clang::ASTContext &AST, clang::FileID File);

  struct Mention {
    clang::SourceLocation Place;
    /// Whether it follows "." or "->".
    bool IsMember;
    /// The macro in whose body it stands, if any.
    llvm::StringRef Macro;
    /// How many braces and parentheses are open.
    int Depth;
  };
  /// In the order of the text.
  llvm::ArrayRef<Mention> mentionsOf(llvm::StringRef Name) const;
  /// Only those within an #if.
  llvm::ArrayRef<Mention> conditionalMentionsOf(llvm::StringRef Name) const;

  /// The text from one #if, #elif or #else to the next directive of its chain.
  struct Branch {
    clang::SourceLocation Begin, End;
    /// Where the chain's #if is.
    clang::SourceLocation Chain;

    bool contains(clang::SourceLocation Place) const {
      return Begin <= Place && Place < End;
    }
  };
  /// The innermost one; null outside all.
  const Branch *branchAt(clang::SourceLocation Place) const;

  llvm::StringMap<std::vector<Mention>> Mentions;
  /// How often each macro is defined.
  llvm::StringMap<unsigned> Definitions;
  std::vector<clang::SourceLocation> Includes;

private:
  std::vector<Branch> Branches;
  llvm::StringMap<std::vector<Mention>> ConditionalMentions;
};

} // namespace cuda_tidy::fix

#endif
