// The binary operators that are known to keep their meaning in 64 bits.

#include "fix/Guard.h"
#include "fix/OtherBuilds.h"
#include "fix/size/Widening.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

static const Expr &otherSide(const BinaryOperator &Op, const Expr &Side) {
  return *(Op.getLHS() == &Side ? Op.getRHS() : Op.getLHS());
}

/// The type in which the operation was done.
static QualType computationType(const BinaryOperator &Op) {
  const auto *Update = dyn_cast<CompoundAssignOperator>(&Op);
  return Update ? Update->getComputationLHSType() : Op.getLHS()->getType();
}

/// An operand that was unsigned and stays narrow keeps its value, whatever it
/// is.
Sign Widening::signIfChanged(const Expr &Side) const {
  return widens(Side) ||
                 !Side.IgnoreParenImpCasts()->getType()->isUnsignedIntegerType()
             ? Index->SignOf.of(Side)
             : Sign::NonNegative;
}

void Widening::checkUnsignedComparison(const BinaryOperator &Op) {
  const Expr &Left = *Op.getLHS(), &Right = *Op.getRHS();
  const Sign Worst = worse(Index->SignOf.of(Left), Index->SignOf.of(Right));
  const Sign Changed = worse(signIfChanged(Left), signIfChanged(Right));
  // A sentinel such as -1 or UINT_MAX is another number in 64 bits.
  if (Worst == Sign::Negative)
    return refuse();
  if (Changed == Sign::NonNegative)
    return;
  if (mayBeNegative(Worst) && !(widens(Left) && widens(Right)) &&
      mayBeNegative(Index->SignOf.of(widens(Left) ? Right : Left)) &&
      Index->SignOf.of(widens(Left) ? Left : Right) != Sign::NonNegative)
    return refuse();
  if (!Signed || (Op.isEqualityOp() && isWorse(Sign::Difference, Worst)))
    return;
  review();
  if (Op.isEqualityOp())
    return;
  // "row - 1 < rows" refuses -1 only while it is an unsigned comparison.
  const Expr &Narrow = *(widens(Left) ? Right : Left).IgnoreImpCasts();
  if (widens(Left) && widens(Right))
    mayBeNegative(Changed) ? refuse() : review();
  else if (Index->Text.isDependent(Narrow))
    refuse();
  else
    UnsignedCasts.insert(&Narrow);
}

void Widening::visitArithmetic(const BinaryOperator &Op, const Expr &Value,
                               State How) {
  const Expr &Other = otherSide(Op, Value);
  if (operationOf(Op) == BO_Mul) {
    // An unsigned product may wrap, unless it is a size or was warned about.
    if (isScramblingFactor(Other, Ctx->AST) ||
        (wasUnsigned(Op) &&
         (!isFlagged(Op) || wasScrambled(*Ctx, Index->Flow, Op)) &&
         !Index->destinations(Op).isSize()))
      return refuse();
    How.Grew = larger(How.Grew, growthOf(Op));
    if (Ctx->isRisky(&Op))
      How.Is = Size::Full;
  }
  makeExact(Other);
  mark(Op, How);
}

void Widening::visitDivision(const BinaryOperator &Op, const Expr &Value,
                             State How) {
  const bool IsLeft = Op.getLHS() == &Value,
             IsRemainder = operationOf(Op) == BO_Rem;
  const Expr &Other = otherSide(Op, Value);
  const std::optional<Integer> By =
      IsLeft ? constantOf(Other, Ctx->AST) : std::nullopt;
  // A GPU has no instruction for it, and takes several times as long.
  if (runsOnDevice(*Ctx->Code.functionOf(&Op)) &&
      isNarrow(computationType(Op), Ctx->AST))
    By > 0 && (*By & (*By - 1)) == 0 ? review() : refuse();

  if (How.Grew == Growth::Scaled && (IsRemainder || wasUnsigned(Value)) &&
      !Index->destinations(Value).isSize())
    refuse();
  else
    requireNoWrap(Value, How);
  if (computationType(Op)->isUnsignedIntegerType()) {
    const Sign Worst = worse(signIfChanged(Value), signIfChanged(Other));
    if (mayBeNegative(Worst))
      refuse();
    else if (Worst == Sign::IfSizesAre && IsRemainder)
      review();
  } else {
    makeExact(Other);
  }

  // The quotient of a total by an element's size is still a total.

  const auto *Sum = dyn_cast<BinaryOperator>(Value.IgnoreParenImpCasts());
  const bool StaysTotal =
      By && *By <= threshold::ElementBytes && !(Sum && Sum->isAdditiveOp());
  if (!widens(Other) && (IsRemainder || !IsLeft))
    How = {Size::FitsStill};
  else if (!IsRemainder && !StaysTotal && How.Is == Size::Full)
    How.Is = Size::Quotient;
  if (Op.getLHS() == &Value || !Op.isAssignmentOp())
    mark(Op, How);
}

void Widening::visitBits(const BinaryOperator &Op, const Expr &Value,
                         State How) {
  const BinaryOperatorKind Kind = operationOf(Op);
  const bool IsShift = Kind == BO_Shl || Kind == BO_Shr;
  if (IsShift && Op.getRHS() == &Value)
    return requireNoWrap(Value, How);
  const std::optional<Integer> Bits =
      constantOf(otherSide(Op, Value), Ctx->AST);
  if (!Bits || How.Grew == Growth::Scaled)
    return refuse();
  if (Kind == BO_And && *Bits >= 0 && *Bits <= INT32_MAX)
    return mark(Op, {Size::FitsStill});
  if (computationType(Op)->isUnsignedIntegerType())
    requireNoSignChange(Value);
  if (How.Grew != Growth::None)
    review();
  if (IsShift && *Bits < threshold::LowBits)
    mark(Op, Kind == BO_Shl ? State{How.Is, Growth::Scaled} : How);
  else if (!IsShift &&
           symbolic::magnitude(*Bits) < Integer(1) << threshold::LowBits &&
           (Kind == BO_And || *Bits >= 0))
    mark(Op, How);
  else
    refuse();
}

void Widening::visitAssignment(const BinaryOperator &Op, const Expr &Value,
                               State How) {
  const ValueDecl *Holder = Index->Flow.holderOf(*Op.getLHS());
  const BinaryOperatorKind Kind = operationOf(Op);
  if (Op.getLHS() == &Value) {
    if (!Holders.contains(Holder))
      refuse();
    else if (Kind == BO_Assign)
      mark(Op, How);
    else if (Kind == BO_Shl ||
             (Kind == BO_Mul && growthOf(Op) == Growth::Scaled))
      // Being an offset before this says nothing of its value afterwards.
      wasUnsigned(Op) || Kind == BO_Shl ? refuse() : review();
    return;
  }
  if (Kind == BO_Assign && How.Grew == Growth::Scaled && Holder &&
      llvm::any_of(Ctx->Code.usesOf(*Holder), [&](const Expr *Use) {
        const auto *Product = dyn_cast_or_null<BinaryOperator>(
            Ctx->Code.parentOf(Ctx->Code.parentOf(Use)));
        return Ctx->Code.encloses(&Value, Use) &&
               !(Product && Product->isAdditiveOp());
      }))
    wasUnsigned(*Value.IgnoreImpCasts()) ? refuse() : review();
  if (Kind == BO_Assign || Kind == BO_Add || Kind == BO_Sub || Kind == BO_Mul)
    visitStore(Holder, Value, How);
}

void Widening::visitOperator(const BinaryOperator &Op, const Expr &Value,
                             State How) {
  const Expr &Other = otherSide(Op, Value);
  const QualType Type = Other.getType();
  if (Op.isCommaOp())
    return Op.getRHS() == &Value ? mark(Op, How) : void();
  if (Op.isLogicalOp())
    return requireNoWrap(Value, How);
  if (Type->isPointerType())
    return;
  if (Type->isDependentType())
    return refuse();
  if (Index->Text.isDependent(Other) ||
      (!constantOf(Other, Ctx->AST) && variesByBuild(*Ctx, Other)))
    review();
  if (Op.isComparisonOp()) {
    requireNoWrap(Value, How);
    if (wasUnsigned(Value))
      UnsignedComparisons.insert(&Op);
    if (How.Is != Size::FitsStill)
      widenCounter(Other);
    return;
  }

  const BinaryOperatorKind Kind = operationOf(Op);
  if (Op.isAssignmentOp())
    visitAssignment(Op, Value, How);
  if (Kind == BO_Div || Kind == BO_Rem)
    visitDivision(Op, Value, How);
  else if (Kind == BO_Add || Kind == BO_Sub || Kind == BO_Mul) {
    if (!Op.isAssignmentOp() || Op.getLHS() == &Value)
      visitArithmetic(Op, Value, How);
  } else if (Kind != BO_Assign)
    visitBits(Op, Value, How);
}

} // namespace cuda_tidy::fix
