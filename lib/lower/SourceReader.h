// Reads source text as the user wrote it, through macros where it can.

#ifndef CUDA_TIDY_LOWER_SOURCEREADER_H
#define CUDA_TIDY_LOWER_SOURCEREADER_H

#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/ArrayRef.h"
#include <map>
#include <optional>
#include <string>

namespace clang {
class ASTContext;
class Expr;
class Stmt;
} // namespace clang

namespace cuda_tidy::lower {

class SourceReader {
public:
  explicit SourceReader(const clang::ASTContext &Context) : Context(Context) {}

  /// Where tokens stand in a file of the user's; nothing if a macro's body
  /// supplies some of them.
  std::optional<clang::CharSourceRange>
  rangeOf(clang::SourceRange Tokens) const;
  /// The same, or else where they stand in the body of one of the user's
  /// macros.
  std::optional<clang::CharSourceRange>
  spellingOf(clang::SourceRange Tokens) const;

  /// Where to warn about a statement: in the user's text if any of it is.
  clang::SourceLocation placeOf(const clang::Stmt &Written) const;
  /// On one line, without comments.
  std::string text(const clang::Expr &Expression) const;
  /// In parentheses, unless it binds as tightly as a call does.
  std::string operand(const clang::Expr &Expression) const;
  /// All the text of the file around a location.
  llvm::StringRef fileAround(clang::SourceLocation Place) const;
  /// The lines of that file that begin with "#".
  llvm::ArrayRef<llvm::StringRef>
  directivesAround(clang::SourceLocation Place) const;
  /// How the line at a location ends, or else the line before it.
  llvm::StringRef lineEndAt(clang::SourceLocation Place) const;
  /// A line break and the indentation of the line, as the file writes them.
  std::string newLineAt(clang::SourceLocation Place) const;
  /// Whether a name at file scope is declared before a location.
  bool isDeclared(llvm::StringRef Name, clang::SourceLocation Before) const;
  bool isBefore(clang::SourceLocation Left, clang::SourceLocation Right) const;

  const clang::ASTContext &Context;

private:
  mutable std::map<clang::FileID, llvm::SmallVector<llvm::StringRef, 0>>
      Directives;
};

/// Whether an expression binds as tightly as a call does.
bool bindsTightly(const clang::Expr &Expression);

} // namespace cuda_tidy::lower

#endif
