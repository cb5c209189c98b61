// Finds, from the syntax alone, what a loop may change.

#ifndef CUDA_TIDY_ANALYSIS_CHANGES_H
#define CUDA_TIDY_ANALYSIS_CHANGES_H

#include "analysis/Program.h"
#include "clang/AST/Expr.h"

namespace cuda_tidy::analysis {

struct Change {
  enum class Kind { Up, Down, Scale, Assign, Other };

  /// An lvalue; or a pointer, if the change is to what it points to.
  const clang::Expr *Target;
  Kind How;
  bool ThroughPointer = false;
  /// What is added or subtracted; null for 1.
  const clang::Expr *Step = nullptr;
};

class ChangeFinder {
public:
  ChangeFinder(Library &Libraries, const Program &Code)
      : Libraries(Libraries), Code(Code) {}

  /// One change for each variable, and one for each other place.
  const std::vector<Change> &within(const clang::Stmt &Loop);

private:
  void collect(const clang::Stmt &Root, std::vector<Change> &Into);
  void collectCall(const clang::CallExpr &Call, std::vector<Change> &Into);
  bool mayWriteArguments(const clang::FunctionDecl &Function);

  Library &Libraries;
  const Program &Code;
  std::map<const clang::Stmt *, std::vector<Change>> Loops;
  llvm::DenseMap<const clang::FunctionDecl *, bool> Writers;
};

/// The variable that an expression names, if it is just a name.
const clang::VarDecl *variableOf(const clang::Expr *Expression);
/// The variable or field that an lvalue is, or is an element of.
const clang::ValueDecl *holderOf(const clang::Expr *Place);

} // namespace cuda_tidy::analysis

#endif
