// Reads source text as the user wrote it, through macros where it can.

#ifndef CUDA_TIDY_FIX_SOURCE_H
#define CUDA_TIDY_FIX_SOURCE_H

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

namespace cuda_tidy::fix {

class Source {
public:
  explicit Source(const clang::ASTContext &Context) : Context(Context) {}

  /// Where tokens stand in a file of the user's; nothing if a macro's body
  /// supplies some of them.
  std::optional<clang::CharSourceRange>
  rangeOf(clang::SourceRange Tokens) const;
  /// The same, or else where they stand in the body of one of the user's
  /// macros.
  std::optional<clang::CharSourceRange>
  spellingOf(clang::SourceRange Tokens) const;

  /// On one line, without comments.
  std::string text(const clang::Expr &Expression) const;
  /// In parentheses, unless it binds as tightly as a call does.
  std::string operand(const clang::Expr &Expression) const;
  /// All the text of the file around a location.
  llvm::StringRef fileAround(clang::SourceLocation Place) const;
  /// How the line at a location ends, or else the line before it.
  llvm::StringRef lineEndAt(clang::SourceLocation Place) const;
  /// A line break and the indentation of the line, as the file writes them.
  std::string newLineAt(clang::SourceLocation Place) const;
  /// Whether a name at file scope is declared before a location.
  bool isDeclared(llvm::StringRef Name, clang::SourceLocation Before) const;
  bool isBefore(clang::SourceLocation Left, clang::SourceLocation Right) const;

  /// A 64-bit integer type, as the file would write it.
  std::string wideType(bool Signed, clang::SourceLocation Place) const;
  /// What goes before and after an operand to cast it in the file's style.
  std::pair<std::string, std::string> castAround(const clang::Expr &Operand,
                                                 llvm::StringRef Type) const;

  const clang::ASTContext &Context;

private:
  /// How often the file around a location has some text.
  size_t countIn(clang::SourceLocation Place, llvm::StringRef Text) const;

  mutable std::map<std::pair<clang::FileID, std::string>, size_t> Counts;
};

/// Replaces "{0}", "{1}" and so on. The words are not searched again.
std::string fill(llvm::StringRef Pattern, llvm::ArrayRef<std::string> Words);

} // namespace cuda_tidy::fix

#endif
