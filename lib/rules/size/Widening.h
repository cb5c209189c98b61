// Plans the casts and wider declarations that carry a value in 64 bits from
// where it is computed to where it is used.

#ifndef CUDA_TIDY_RULES_SIZE_WIDENING_H
#define CUDA_TIDY_RULES_SIZE_WIDENING_H

#include "rules/Judge.h"

namespace cuda_tidy::rules {

/// Each "widen" either succeeds, or leaves the plan as it was: it refuses what
/// would change an overload, a format's validity, or a type that others rely
/// on.
class Widening {
public:
  explicit Widening(const Judge &Court) : Court(&Court) {}

  bool widenProduct(const clang::Expr &Product);
  bool widenDeclaration(const clang::ValueDecl &Holder);
  /// Widens what receives the result of a narrowing conversion.
  bool undoNarrowing(const clang::CastExpr &Cast);

  /// For a library's product of a list, which has the type of its first value.
  bool widenAccumulation(const clang::CallExpr &Call);

  fix::Patch patch() const;
  /// False if it changes a struct, a macro, or a signature that other files
  /// see.
  bool isLocal() const { return Local; }

private:
  bool attempt(llvm::function_ref<bool()> Step);
  bool flows(const clang::Expr &Wide, bool Reduced = false);
  bool entersOperator(const clang::BinaryOperator &Op,
                      const clang::Expr &Operand, bool Reduced);
  bool entersCall(const clang::Expr &Call, const clang::Expr &Argument,
                  bool Reduced);
  bool entersList(const clang::InitListExpr &List, const clang::Expr &Item);
  bool entersHolder(const clang::ValueDecl *Holder, bool Reduced);
  bool widenHolder(const clang::ValueDecl &Holder);
  bool widenSignature(const clang::FunctionDecl &Function,
                      const clang::ParmVarDecl *Parameter);
  bool widenNeighbours(const clang::ValueDecl &Holder);
  bool widenCounters(const clang::Expr &Compared);
  bool containsRisk(const clang::Stmt *Node) const;
  bool castWithin(const clang::Expr &Expression, llvm::StringRef Type,
                  fix::Patch &Edits) const;
  std::string typeFor(const clang::Expr &Top) const;

  const Judge *Court;

  llvm::SetVector<const clang::ValueDecl *> Holders;
  /// Whole arithmetic expressions that must be evaluated in 64 bits.
  llvm::SetVector<const clang::Expr *> Computations;
  llvm::SetVector<const clang::ExplicitCastExpr *> Dropped;
  llvm::DenseSet<const clang::Expr *> Undone;
  llvm::SmallVector<const clang::CallExpr *, 0> Accumulations;
  bool Local = true;
};

} // namespace cuda_tidy::rules

#endif
