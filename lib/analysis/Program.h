// The user's functions in a translation unit, and who uses which declaration.

#ifndef CUDA_TIDY_ANALYSIS_PROGRAM_H
#define CUDA_TIDY_ANALYSIS_PROGRAM_H

#include "analysis/Library.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"

namespace cuda_tidy::analysis {

class Program {
public:
  Program(clang::ASTContext &Context, Library &Libraries);

  /// Each instantiation of a template, or its pattern if it has none. Lambdas
  /// count as part of the function that they are written in. The initialiser of
  /// a global or a field that may have sites is the body of a function of its
  /// name.
  llvm::ArrayRef<const clang::FunctionDecl *> functions() const {
    return Functions.getArrayRef();
  }
  /// The other functions that name this one, or a global that holds it.
  llvm::SmallVector<const clang::FunctionDecl *>
  callersOf(const clang::FunctionDecl &Function) const;
  /// The bodies that a call of a virtual function may reach. None for a public
  /// one, which any code may call.
  llvm::SmallVector<const clang::FunctionDecl *, 2>
  overridersOf(const clang::FunctionDecl &Virtual) const {
    return Overriders.lookup(Virtual.getCanonicalDecl());
  }
  /// Whether it calls a BLAS routine, itself or through the user's functions.
  bool leadsToBlas(const clang::FunctionDecl &Function) const {
    return BlasCallers.contains(Function.getCanonicalDecl());
  }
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
  /// A file with a main is taken to hold all the callers of its functions.
  bool hasMain() const { return HasMain; }

private:
  struct Place {
    const clang::Stmt *Parent = nullptr;
    const clang::FunctionDecl *Function = nullptr;
  };

  void collect(const clang::Decl &Declaration);
  void collectAll(const clang::DeclContext &Scope);
  void index(const clang::FunctionDecl &Function, const clang::Stmt *Parent,
             const clang::FunctionDecl &Outermost);
  void indexOverrider(const clang::CXXMethodDecl &Body,
                      const clang::CXXMethodDecl &Overridden);
  void collectInitialiser(const clang::ValueDecl &Holder,
                          const clang::Expr *Initial, bool IsConstant);
  void findBlasCallers();
  void indexTable(const clang::VarDecl &Global);
  void indexNode(const clang::Stmt &Node, const clang::FunctionDecl &Outermost);

  Library &Libraries;
  llvm::SetVector<const clang::FunctionDecl *> Functions;
  std::vector<const clang::Stmt *> Nodes;
  llvm::DenseMap<const clang::Stmt *, Place> Places;
  llvm::DenseMap<const clang::Expr *, const clang::ValueDecl *> Initialised;
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Expr *, 2>>
      Uses;
  llvm::DenseMap<const clang::Decl *,
                 llvm::SmallSetVector<const clang::FunctionDecl *, 2>>
      Callers;
  /// The functions in the initialiser of each global.
  llvm::DenseMap<const clang::Decl *, llvm::SmallVector<const clang::Decl *>>
      Tables;
  llvm::DenseMap<const clang::Decl *,
                 llvm::SmallVector<const clang::FunctionDecl *, 2>>
      Overriders;
  mutable llvm::DenseMap<const clang::VarDecl *, bool> Changeable;
  llvm::DenseSet<const clang::Decl *> BlasCallers;
  llvm::DenseSet<const clang::LabelStmt *> LoopLabels;
  bool HasMain = false;
};

} // namespace cuda_tidy::analysis

#endif
