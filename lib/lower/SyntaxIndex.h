// The user's functions in a translation unit, the parent of each statement in
// them, and the uses of each declaration.

#ifndef CUDA_TIDY_LOWER_SYNTAXINDEX_H
#define CUDA_TIDY_LOWER_SYNTAXINDEX_H

#include "lower/LibraryFiles.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy::lower {

class SyntaxIndex {
public:
  SyntaxIndex(clang::ASTContext &Context, const LibraryFiles &Libraries);

  /// Those that become the module's roots.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }
  /// The globals whose initialiser names a function.
  llvm::ArrayRef<const clang::VarDecl *> tables() const { return Tables; }
  /// The numbers and pointers that are defined here for other files too.
  llvm::ArrayRef<const clang::VarDecl *> exported() const { return Exported; }
  /// Each instantiation of a generic lambda, or else its one body.
  static llvm::SmallVector<const clang::FunctionDecl *, 1>
  bodiesOf(const clang::LambdaExpr &Lambda);
  /// The expressions that name a variable, field or function.
  llvm::ArrayRef<const clang::Expr *>
  usesOf(const clang::Decl &Declaration) const;
  /// Every statement and expression of those functions, in the order of each.
  llvm::ArrayRef<const clang::Stmt *> nodes() const { return Nodes; }
  const clang::Stmt *parentOf(const clang::Stmt *Child) const {
    return Places.lookup(Child).Parent;
  }
  /// A statement encloses itself too.
  bool encloses(const clang::Stmt *Outer, const clang::Stmt *Inner) const {
    while (Inner && Inner != Outer)
      Inner = parentOf(Inner);
    return Inner;
  }
  /// The function or lambda whose body holds a statement.
  const clang::FunctionDecl *functionOf(const clang::Stmt *Inner) const {
    return Places.lookup(Inner).Function;
  }
  /// The variable or field that an expression initialises.
  const clang::ValueDecl *initialisedBy(const clang::Expr *Initialiser) const {
    return Initialised.lookup(Initialiser);
  }
  /// Whether code may store to a variable after its initialisation.
  bool mayChange(const clang::VarDecl &Variable) const;
  /// Whether nothing can be stored through this use of a variable or field.
  bool isRead(const clang::Expr &Use) const;
  /// Whether it, or an element of its own, is the left side of an assignment.
  bool isAssigned(const clang::Expr &Use) const;
  bool isJumpedBackTo(const clang::LabelStmt &Label) const {
    return LoopLabels.contains(&Label);
  }

private:
  struct Place {
    const clang::Stmt *Parent = nullptr;
    const clang::FunctionDecl *Function = nullptr;
  };

  void collect(const clang::Decl &Declaration);
  void collectAll(const clang::DeclContext &Scope);
  void collectInitialiser(const clang::ValueDecl &Holder,
                          const clang::Expr *Initial, bool IsConstant);
  void index(const clang::FunctionDecl &Function, const clang::Stmt *Parent);
  void indexTable(const clang::VarDecl &Global);
  void indexNode(const clang::Stmt &Node);

  const LibraryFiles &Libraries;
  llvm::SetVector<const clang::FunctionDecl *> Functions;
  std::vector<const clang::VarDecl *> Tables, Exported;
  std::vector<const clang::Stmt *> Nodes;
  llvm::DenseMap<const clang::Stmt *, Place> Places;
  llvm::DenseMap<const clang::Expr *, const clang::ValueDecl *> Initialised;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Expr *, 2>>
      Uses;
  mutable llvm::DenseMap<const clang::VarDecl *, bool> Changeable;
  llvm::DenseSet<const clang::LabelStmt *> LoopLabels;
};

/// The variable that an expression names, if it is just a name.
const clang::VarDecl *variableOf(const clang::Expr *Expression);
/// The variable or field that an lvalue is, or is an element of.
const clang::ValueDecl *holderOf(const clang::Expr *Place);

} // namespace cuda_tidy::lower

#endif
