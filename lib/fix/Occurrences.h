// Finds all that one piece of text stands for: in each instantiation of a
// template, in each expansion of a macro, and in code that was not parsed.

#ifndef CUDA_TIDY_FIX_OCCURRENCES_H
#define CUDA_TIDY_FIX_OCCURRENCES_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

class Occurrences {
public:
  explicit Occurrences(const FixContext &Ctx);

  /// The expressions that an edit of this one changes, itself included.
  llvm::SmallVector<const clang::Expr *>
  twinsOf(const clang::Expr &Written) const;
  /// The same for a variable, a parameter, a field or a function.
  llvm::SmallVector<const clang::ValueDecl *>
  twinsOf(const clang::ValueDecl &Declared) const;
  /// Whether an instantiation that is not seen could give it another type.
  bool isDependent(const clang::Expr &Value) const;
  /// Whether a template's argument decides which function a call runs.
  bool isChosenByTemplate(const clang::Expr &Call) const;
  /// Whether it is written in a header, which other files may instantiate.
  bool mayHaveOtherInstances(const clang::Expr &Value) const;
  /// Whether its name also stands where the AST has no use of it: in an
  /// inactive branch, a type, or an argument that a macro drops.
  bool hasUnseenUse(const clang::ValueDecl &Declared) const;
  /// Whether sizeof or a structured binding depends on the types of its fields.
  bool isMeasured(const clang::RecordDecl &Record) const {
    return Measured.contains(&Record);
  }
  /// Whether a macro pastes the argument at a place into one function twice.
  bool isPastedTwice(clang::SourceLocation Place) const;

private:
  void index(const clang::Stmt &Node);
  void index(const clang::ValueDecl &Declared);
  void indexPattern(const clang::Stmt *Body);
  /// The mentions of a name that no parsed code stands for.
  llvm::ArrayRef<RawNames::Mention> unparsed(const RawNames &File,
                                             llvm::StringRef Name) const;
  bool isUnseenIn(clang::SourceLocation File,
                  const clang::ValueDecl &Declared) const;
  llvm::ArrayRef<const RawNames *> macroFilesOf(const RawNames &User) const;

  const FixContext &Ctx;
  const clang::SourceManager &Files;
  // Both by where the text is spelled.
  llvm::DenseMap<clang::SourceLocation,
                 llvm::SmallVector<const clang::Expr *, 2>>
      Expressions;
  llvm::DenseMap<clang::SourceLocation,
                 llvm::SmallSetVector<const clang::ValueDecl *, 1>>
      Declarations;
  llvm::DenseSet<clang::SourceLocation> ParsedNames;
  llvm::DenseSet<std::pair<clang::SourceLocation, clang::SourceLocation>>
      Dependent;
  llvm::DenseSet<const clang::RecordDecl *> Measured;
  mutable std::map<const RawNames *, llvm::SmallSetVector<const RawNames *, 4>>
      MacroFiles;
  mutable std::map<std::pair<const RawNames *, llvm::StringRef>,
                   std::vector<RawNames::Mention>>
      Unparsed;
};

} // namespace cuda_tidy::fix

#endif
