// Writes a widening plan as edits, with as few casts as will do.

#include "rules/size/Widening.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::rules {

static bool isNarrowUnsigned(QualType Type, const ASTContext &Context) {
  return Type->isUnsignedIntegerType() && Context.getIntWidth(Type) <= 32;
}

static bool divides(const Expr *Expression) {
  const auto *Op = dyn_cast<BinaryOperator>(Expression->IgnoreParenImpCasts());
  return Op && ((!Op->isAdditiveOp() && Op->getOpcode() != BO_Mul) ||
                divides(Op->getLHS()) || divides(Op->getRHS()));
}

/// Unsigned only where the result becomes unsigned anyway, and sums and
/// products alone lead there: then a negative value ends up as it did before.
std::string Widening::typeFor(const Expr &Top) const {
  const Stmt *Above = Court->Seen.Code.parentOf(&Top);
  while (isa_and_nonnull<ParenExpr>(Above))
    Above = Court->Seen.Code.parentOf(Above);
  const auto *Cast = dyn_cast_or_null<CastExpr>(Above);
  const QualType Result = Cast ? Cast->getType() : Top.getType();
  const bool Unsigned = Result->isUnsignedIntegerType() &&
                        Court->Seen.Context.getIntWidth(Result) > 32 &&
                        !divides(&Top);
  return Court->Text.wideType(!Unsigned, Top.getBeginLoc());
}

/// Returns whether the expression is 64 bits wide after the edits.
bool Widening::castWithin(const Expr &Expression, StringRef Type,
                          fix::Patch &Edits) const {
  const ASTContext &Context = Court->Seen.Context;
  if (Undone.contains(&Expression))
    return true;
  const Expr *Bare = Expression.IgnoreParenImpCasts();
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare);
      Element && Element->getBase()->IgnoreImpCasts()->getType()->isArrayType())
    return castWithin(*Element->getBase(), Type, Edits);
  if (const auto *Name = dyn_cast<DeclRefExpr>(Bare);
      Name && Holders.contains(Name->getDecl()))
    return true;
  if (const auto *Member = dyn_cast<MemberExpr>(Bare);
      Member && Holders.contains(Member->getMemberDecl()))
    return true;
  if (const auto *Call = dyn_cast<CallExpr>(Bare);
      Call && Holders.contains(Call->getDirectCallee()))
    return true;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Bare)) {
    const bool Then = castWithin(*Choice->getTrueExpr(), Type, Edits);
    return castWithin(*Choice->getFalseExpr(), Type, Edits) || Then;
  }
  const auto *Op = dyn_cast<BinaryOperator>(Bare);
  if (!Op || !(Op->isAdditiveOp() || Op->isMultiplicativeOp()))
    return Dropped.contains(dyn_cast<ExplicitCastExpr>(Bare)) ||
           (Bare->getType()->isIntegerType() &&
            Context.getIntWidth(Bare->getType()) > 32);

  const bool Left = castWithin(*Op->getLHS(), Type, Edits);
  if (castWithin(*Op->getRHS(), Type, Edits) || Left)
    return true;
  // "threadIdx.x - 1" relied on wrapping back, and has to be negative now.
  const auto MayBeNegative = [&](const Expr *Side) {
    Side = Side->IgnoreParenImpCasts();
    return Side->getType()->isSignedIntegerType() &&
           !Side->isValueDependent() && !Side->isEvaluatable(Context);
  };
  const bool Wraps =
      isNarrowUnsigned(Op->getType(), Context) &&
      (Op->getOpcode() == BO_Sub ||
       (Op->getOpcode() != BO_Div && Op->getOpcode() != BO_Rem &&
        (MayBeNegative(Op->getLHS()) || MayBeNegative(Op->getRHS()))));
  if (!Wraps && !Court->Seen.RiskyProducts.contains(Op))
    return false;
  const bool LeftIsConstant =
      !Op->getLHS()->isValueDependent() && Op->getLHS()->isEvaluatable(Context);
  const Expr *Sides[] = {Op->getLHS(), Op->getRHS()};
  if (LeftIsConstant)
    std::swap(Sides[0], Sides[1]);
  // "a * 2 * b" reads best with the cast on a.
  while (const auto *Inner =
             dyn_cast<BinaryOperator>(Sides[0]->IgnoreImpCasts())) {
    if (Inner->getOpcode() != BO_Mul)
      break;
    Sides[0] = Inner->getLHS();
  }
  for (const bool InMacroBody : {false, true})
    for (const Expr *Side : Sides)
      for (const Expr *Operand : {Side, Side->IgnoreParenImpCasts()}) {
        const auto [Before, After] = Court->Text.castAround(*Operand, Type);
        if (const fix::Patch Cast =
                Court->patch().surround(*Operand, Before, After, InMacroBody)) {
          Edits.add(Cast);
          return true;
        }
      }
  Edits.spoil();
  return true;
}

fix::Patch Widening::patch() const {
  fix::Patch Edits = Court->patch();
  for (const ValueDecl *Holder : Holders) {
    const auto *Function = dyn_cast<FunctionDecl>(Holder);
    const QualType Type = Court->Seen.Context.getBaseElementType(
        Function ? Function->getReturnType() : Holder->getType());
    const auto *Variable = dyn_cast<VarDecl>(Holder);
    fix::Patch Unused = Court->patch();
    if (!Type->getContainedAutoType() || !Variable ||
        !castWithin(*Variable->getInit(), "", Unused))
      Edits.retype(*Holder, Court->Text.wideType(Type->isSignedIntegerType(),
                                                 Holder->getLocation()));
  }
  for (const ExplicitCastExpr *Cast : Dropped)
    Edits.replace(*Cast, Court->Text.operand(*Cast->getSubExprAsWritten()));

  for (const CallExpr *Call : Accumulations) {
    const Expr &Initial = *Call->getArg(2);
    const std::string Type = Court->Text.wideType(true, Call->getBeginLoc());
    const auto [Before, After] = Court->Text.castAround(Initial, Type);
    Edits.surround(Initial, Before, After)
        .replace(*Call->getArg(3), "std::multiplies<" + Type + ">()");
  }

  const analysis::Program &Code = Court->Seen.Code;
  for (const Expr *Each : Computations) {
    const Stmt *Above = Code.parentOf(Each);
    while (isa_and_nonnull<ParenExpr, ImplicitCastExpr>(Above))
      Above = Code.parentOf(Above);
    const auto *Outer = dyn_cast_or_null<BinaryOperator>(Above);
    if (!Outer || !Computations.contains(Outer) ||
        !(Outer->isAdditiveOp() || Outer->isMultiplicativeOp()))
      castWithin(*Each, typeFor(*Each->IgnoreParenImpCasts()), Edits);
  }
  return Edits;
}

} // namespace cuda_tidy::rules
