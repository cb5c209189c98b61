// A set of edits that is applied whole or not at all.

#ifndef CUDA_TIDY_FIX_PATCH_H
#define CUDA_TIDY_FIX_PATCH_H

#include "lower/SourceReader.h"
#include <vector>

namespace clang {
class NamedDecl;
} // namespace clang

namespace cuda_tidy::fix {

struct Edit {
  /// What it does, which decides the order of edits that begin at one place.
  enum class Turn {
    EndsStatement,
    ClosesBlock,
    OpensBlock,
    AddsLines,
    Inserts,
    Replaces
  };

  /// In a file; empty for an insertion.
  clang::CharSourceRange Range;
  std::string Text;
  Turn Goes = Turn::Replaces;

  /// Of edits that begin at one place, the one with the lowest rank goes first.
  unsigned rank() const;
  bool conflictsWith(const Edit &Other) const;
  bool operator==(const Edit &Other) const {
    return Range.getAsRange() == Other.Range.getAsRange() && Text == Other.Text;
  }
};

/// An edit that cannot be made, such as one inside a library's macro, makes
/// the whole patch invalid.
class Patch {
public:
  Patch() = default;
  explicit Patch(const lower::SourceReader &Text) : Text(&Text) {}

  Patch &replace(clang::SourceRange Tokens, llvm::StringRef With);
  Patch &replace(const clang::Expr &Old, llvm::StringRef With);
  Patch &surround(const clang::Expr &Inner, llvm::StringRef Before,
                  llvm::StringRef After, bool InMacroBody = false);
  /// Replaces the text on both sides of an expression, and keeps its own.
  Patch &unwrap(const clang::Expr &Outer, const clang::Expr &Inner,
                llvm::StringRef Before, llvm::StringRef After);
  Patch &insert(clang::SourceLocation BeforeToken, llvm::StringRef What);
  /// Braces are added if the statement is not in a block.
  Patch &addStatements(const clang::Stmt &Around, bool InBlock,
                       llvm::StringRef Before, llvm::StringRef After = "");
  /// Changes the type of a variable or field, of its elements, or of a
  /// function's result.
  Patch &retype(const clang::NamedDecl &Declaration, llvm::StringRef Type);
  /// Includes a header, such as "<climits>", unless the file already does.
  Patch &include(llvm::StringRef Header, clang::SourceLocation NeededAt);
  Patch &add(const Patch &More);
  Patch &invalidate();

  explicit operator bool() const { return Text && !Invalid && !Edits.empty(); }
  bool isInvalid() const { return Invalid; }
  llvm::ArrayRef<Edit> edits() const { return Edits; }

private:
  void add(Edit New);
  void addBraces(clang::SourceLocation Begin, clang::SourceLocation End);
  void rewrite(clang::CharSourceRange Range, const std::string &With);
  void insertAt(clang::SourceLocation Place, llvm::StringRef What,
                Edit::Turn Goes = Edit::Turn::Inserts);

  const lower::SourceReader *Text = nullptr;
  std::vector<Edit> Edits;
  /// Positions in Edits, sorted by their ranges.
  std::vector<unsigned> ByRange;
  bool Invalid = false;
};

} // namespace cuda_tidy::fix

#endif
