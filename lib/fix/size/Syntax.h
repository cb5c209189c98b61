// Questions about one type, call or operator that all size fixes ask.

#ifndef CUDA_TIDY_FIX_SIZE_SYNTAX_H
#define CUDA_TIDY_FIX_SIZE_SYNTAX_H

#include "fix/FixContext.h"

namespace cuda_tidy::fix {

/// A function's result, an array's element, or else the declared type.
clang::QualType heldType(const clang::ValueDecl &Holder);
/// An integer of at most 32 bits that is neither a bool nor an enumeration.
bool isNarrow(clang::QualType Type, const clang::ASTContext &AST);

/// A call or a construction, without the object of a member operator.
struct CallParts {
  static std::optional<CallParts> of(const clang::Stmt &Node);

  /// Null for a call through a pointer, or one that a template leaves open.
  const clang::FunctionDecl *Callee;
  llvm::ArrayRef<const clang::Expr *> Arguments;
};

/// Whether an argument of another type could choose another function.
bool isOverloaded(const clang::FunctionDecl &Function);
/// The operation of "a += b" as that of "a + b".
clang::BinaryOperatorKind operationOf(const clang::BinaryOperator &Op);
/// What a contract says a function does.
std::optional<kb::Effect> effectOf(const FixContext &Ctx,
                                   const clang::FunctionDecl *Callee);
/// Whether sums and products lead to one that may not fit its 32 bits.
bool containsRisk(const FixContext &Ctx, const clang::Stmt *Node);
/// The value of an integer expression that is the same in every run.
std::optional<Integer> constantOf(const clang::Expr &Value,
                                  const clang::ASTContext &AST);

} // namespace cuda_tidy::fix

#endif
