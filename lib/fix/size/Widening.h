// Plans the casts and wider declarations that carry a value in 64 bits from
// where it is computed to where it is used.

#ifndef CUDA_TIDY_FIX_SIZE_WIDENING_H
#define CUDA_TIDY_FIX_SIZE_WIDENING_H

#include "fix/Occurrences.h"
#include "fix/size/Destinations.h"
#include "fix/size/Signs.h"
#include "llvm/ADT/MapVector.h"

namespace cuda_tidy::fix {

/// What the size fixes look up about a translation unit.
struct SizeIndex {
  SizeIndex(const FixContext &Ctx, const Occurrences &Text)
      : Ctx(Ctx), Flow(Ctx), Text(Text), SignOf(Ctx, Flow) {}

  template <typename Node> Destinations destinations(const Node &Value) const {
    return destinationsOf(Ctx, Flow, Value);
  }

  const FixContext &Ctx;
  const Stores Flow;
  const Occurrences &Text;
  const Signs SignOf;
};

enum class Trust { Harmless, NeedsReview, Refused };

inline bool isWorse(Trust Left, Trust Right) {
  return Left != Right && (Left == Trust::Refused || Right == Trust::Harmless);
}

/// The products that a warning is about.
using FlaggedProducts = llvm::SmallPtrSet<const clang::Stmt *, 4>;

/// Follows each expression whose type the plan changes to what uses it. A use
/// that is not of a kind known to keep its meaning makes the plan Refused.
class Widening {
public:
  /// The plan has one type, signed or not.
  Widening(const SizeIndex &Index, bool Signed, const FlaggedProducts &Flagged)
      : Index(&Index), Ctx(&Index.Ctx), Signed(Signed), Flagged(&Flagged) {}

  void widenProduct(const clang::Expr &Product);
  void widenDeclaration(const clang::ValueDecl &Holder);
  /// Widens what receives the result of a conversion to 32 bits.
  void undoCut(const clang::Expr &Conversion);

  bool widens(const clang::Expr &Value) const { return Wide.contains(&Value); }
  /// Completes a copy of the plan, and writes it out.
  std::pair<Trust, Patch> result() const;

private:
  /// How large the value of a wide expression can be.
  enum class Size { FitsStill, Quotient, Full };
  /// What it was multiplied by since it was last known not to wrap.
  enum class Growth {
    None,
    /// Only as the warning says, and signed, so no wrap was allowed.
    Flagged,
    Scaled
  };
  struct State {
    Size Is = Size::Full;
    Growth Grew = Growth::None;

    /// Takes the larger of each, and tells whether that changed it.
    bool join(State Other);
  };

  static Size larger(Size Left, Size Right) {
    return Left == Size::FitsStill || Right == Size::Full ? Right : Left;
  }
  static Growth larger(Growth Left, Growth Right) {
    return Left == Growth::None || Right == Growth::Scaled ? Right : Left;
  }

  void review() {
    if (Level == Trust::Harmless)
      Level = Trust::NeedsReview;
  }
  void refuse() { Level = Trust::Refused; }
  bool wasUnsigned(const clang::Expr &Value) const;

  // Widening.cpp: what has to become wide.
  void mark(const clang::Expr &Value, State How);
  void spread();
  void require(const clang::BinaryOperator &Op);
  bool isFlagged(const clang::BinaryOperator &Op) const;
  Growth growthOf(const clang::BinaryOperator &Op) const;
  void makeExact(const clang::Expr &Operand);
  bool mayStandForNegative(const clang::Expr &Value) const;
  void makeLeafExact(const clang::Expr &Leaf);
  void castOperandOf(const clang::BinaryOperator &Op);
  bool castOperand(const clang::Expr &Operand, bool InMacroBody);
  void complete();

  // WideningUses.cpp: the uses that keep their meaning.
  void visit(const clang::Expr &Value, State How);
  void visitCast(const clang::CastExpr &Cast, const clang::Expr &Value,
                 State How);
  void visitConversion(const clang::Expr &Value, clang::QualType To, State How);
  void visitUnary(const clang::UnaryOperator &Op, State How);
  void visitCall(const clang::Expr &Call, const CallParts &Parts,
                 const clang::Expr &Value, State How);
  void visitExtreme(const clang::CallExpr &Call, bool IsMin,
                    const clang::Expr &Value, State How);
  void visitStore(const clang::ValueDecl *Holder, const clang::Expr &Value,
                  State How);
  void checkOtherCallees(const clang::Expr &Call,
                         const clang::FunctionDecl &Callee);
  void checkMacrosAround(const clang::Stmt &User);
  void requireNoWrap(const clang::Expr &Value, State How);
  void requireNoSignChange(const clang::Expr &Value);

  // WideningOperators.cpp: the same for binary operators.
  void visitOperator(const clang::BinaryOperator &Op, const clang::Expr &Value,
                     State How);
  void visitAssignment(const clang::BinaryOperator &Op,
                       const clang::Expr &Value, State How);
  void visitArithmetic(const clang::BinaryOperator &Op,
                       const clang::Expr &Value, State How);
  void visitDivision(const clang::BinaryOperator &Op, const clang::Expr &Value,
                     State How);
  void visitBits(const clang::BinaryOperator &Op, const clang::Expr &Value,
                 State How);
  void checkUnsignedComparison(const clang::BinaryOperator &Op);
  Sign signIfChanged(const clang::Expr &Side) const;

  // WideningHolders.cpp: the declarations that may change.
  void widenHolder(const clang::ValueDecl &Holder, State How);
  void declare(const clang::ValueDecl &Holder, State How);
  void declareSignature(const clang::FunctionDecl &Function,
                        const clang::ParmVarDecl *Parameter);
  void declareField(const clang::FieldDecl &Field);
  void widenCounter(const clang::Expr &Compared);

  // WideningEdits.cpp
  Patch patch() const;
  bool needsLongLong() const;
  bool changesDeducedType(const clang::Expr &Converted) const;

  const SizeIndex *Index;
  const FixContext *Ctx;
  bool Signed;
  const FlaggedProducts *Flagged;
  Trust Level = Trust::Harmless;

  /// The expressions that had 32 bits and will have 64.
  llvm::DenseMap<const clang::Expr *, State> Wide;
  llvm::SmallVector<const clang::Expr *> Unvisited;
  llvm::DenseSet<const clang::Expr *> Exact;
  /// Operators that need a cast, unless an operand becomes wide otherwise.
  llvm::SetVector<const clang::BinaryOperator *> Required;
  llvm::MapVector<const clang::ValueDecl *, State> Holders;
  llvm::SetVector<const clang::BinaryOperator *> UnsignedComparisons;
  /// Calls of min and max.
  llvm::SetVector<const clang::CallExpr *> Extremes;
  /// Conversions to 64 bits that were there before.
  llvm::SetVector<const clang::CastExpr *> Conversions;

  // What is edited.
  llvm::SetVector<const clang::ValueDecl *> Retyped;
  llvm::SetVector<const clang::Expr *> Casts, UnsignedCasts;
  /// Those of Casts that are written as a product with 1.
  llvm::DenseSet<const clang::Expr *> Promoted;
  llvm::SetVector<const clang::ExplicitCastExpr *> Undone;
  llvm::SetVector<const clang::CallExpr *> Accumulations;
};

} // namespace cuda_tidy::fix

#endif
