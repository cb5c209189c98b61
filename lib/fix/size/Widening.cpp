#include "fix/size/Widening.h"

#include "fix/OtherBuilds.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

bool Widening::State::join(State Other) {
  const State Both{larger(Is, Other.Is), larger(Grew, Other.Grew)};
  const bool Changes = Both.Is != Is || Both.Grew != Grew;
  *this = Both;
  return Changes;
}

bool Widening::wasUnsigned(const Expr &Value) const {
  // A shorter type is promoted to int before anything is done with it.
  return Value.getType()->isUnsignedIntegerType() &&
         Ctx->AST.getIntWidth(Value.getType()) == 32;
}

void Widening::mark(const Expr &Value, State How) {
  if (const auto [Slot, IsNew] = Wide.try_emplace(&Value, How);
      IsNew || Slot->second.join(How))
    Unvisited.push_back(&Value);
}

void Widening::spread() {
  while (!Unvisited.empty() && Level != Trust::Refused) {
    const Expr &Value = *Unvisited.pop_back_val();
    visit(Value, Wide[&Value]);
  }
}

bool Widening::isFlagged(const BinaryOperator &Op) const {
  for (const Stmt *At = &Op; At; At = Ctx->Code.parentOf(At))
    if (Flagged->contains(At))
      return true;
  return false;
}

Widening::Growth Widening::growthOf(const BinaryOperator &Op) const {
  return isFlagged(Op) && !wasUnsigned(Op) ? Growth::Flagged : Growth::Scaled;
}

void Widening::require(const BinaryOperator &Op) {
  if (!Required.insert(&Op))
    return;
  mark(Op,
       {Size::Full, Op.getOpcode() == BO_Mul ? growthOf(Op) : Growth::None});
  makeExact(*Op.getLHS());
  makeExact(*Op.getRHS());
}

void Widening::widenProduct(const Expr &Product) {
  const auto *Op = dyn_cast<BinaryOperator>(&Product);
  const ValueDecl *Target = Op && Op->isAssignmentOp()
                                ? Index->Flow.holderOf(*Op->getLHS())
                                : nullptr;
  if (Target)
    widenHolder(*Target, {Size::Full, growthOf(*Op)});
  else if (Op && !Op->isAssignmentOp() && isNarrow(Op->getType(), Ctx->AST))
    require(*Op);
  else
    refuse();
  spread();
}

void Widening::widenDeclaration(const ValueDecl &Holder) {
  widenHolder(Holder, {});
  spread();
}

void Widening::undoCut(const Expr &Conversion) {
  const Expr *Result = &Conversion;
  if (const auto *Implicit = dyn_cast<ImplicitCastExpr>(Result);
      Implicit && Implicit->isPartOfExplicitCast())
    Result = cast<Expr>(Ctx->Code.parentOf(Result));
  // Where it is no size, the low bits may be all that was wanted.
  if (!Index->destinations(*Result).isSize())
    review();
  const State Total{Size::Full,
                    wasUnsigned(*Result) ? Growth::Scaled : Growth::Flagged};

  if (const auto *Update = dyn_cast<CompoundAssignOperator>(Result)) {
    const ValueDecl *Holder = Index->Flow.holderOf(*Update->getLHS());
    Holder ? widenHolder(*Holder, Total) : refuse();
  } else if (isa<ImplicitCastExpr>(Result)) {
    mark(*Result, Total);
  } else {
    for (const Expr *Twin : Index->Text.twinsOf(*Result)) {
      const auto *Cast = dyn_cast<ExplicitCastExpr>(Twin);
      const auto *Call = dyn_cast<CallExpr>(Twin);
      const CXXRecordDecl *Operation =
          Call && Call->getNumArgs() == 4
              ? Call->getArg(3)->getType()->getAsCXXRecordDecl()
              : nullptr;
      const bool Cuts = isNarrow(Twin->getType(), Ctx->AST);
      if (Cuts && Cast &&
          Cast->getSubExprAsWritten()->getType()->isIntegerType())
        Undone.insert(Cast);
      else if (Cuts && Operation && Operation->isInStdNamespace())
        Accumulations.insert(Call);
      else
        refuse();
      if (Index->Text.isDependent(Cast ? *Cast->getSubExprAsWritten()
                                       : *Twin) ||
          Index->Text.isDependent(*Twin))
        review();
      mark(*Twin, Total);
    }
  }
  spread();
}

/// Whether only parentheses and conversions stand between a value and a
/// product.
static bool isFactor(const lower::SyntaxIndex &Code, const Expr &Value) {
  const Stmt *Above = Code.parentOf(&Value);
  while (isa_and_nonnull<ParenExpr, CastExpr>(Above))
    Above = Code.parentOf(Above);
  const auto *Op = dyn_cast_or_null<BinaryOperator>(Above);
  return Op && operationOf(*Op) == BO_Mul;
}

/// An unsigned value may stand for a negative one, but only a sum can bring
/// that back into range.
bool Widening::mayStandForNegative(const Expr &Value) const {
  return wasUnsigned(Value) && Index->SignOf.of(Value) != Sign::NonNegative &&
         (!isFactor(Ctx->Code, Value) || Index->destinations(Value).Summed);
}

void Widening::makeLeafExact(const Expr &Leaf) {
  if (!wasUnsigned(Leaf))
    return;
  const Sign Its = Index->SignOf.of(Leaf);
  if (Its == Sign::Negative)
    return refuse();
  if (!mayStandForNegative(Leaf))
    return;
  const VarDecl *Variable = variableOf(&Leaf);
  if (Variable && Variable->isLocalVarDecl() && !isa<ExplicitCastExpr>(Leaf))
    widenHolder(*Variable, {});
  else if (!isFactor(Ctx->Code, Leaf))
    Its == Sign::Difference || isa<ExplicitCastExpr>(Leaf) ? refuse()
                                                           : review();
  else if (Its == Sign::Difference)
    isa<ExplicitCastExpr>(Leaf) ? refuse() : review();
}

/// "head - tail" of two counters is right even after one of them has wrapped,
/// but only in 32 bits.
static bool mayBeDistanceOfCounters(const BinaryOperator &Op,
                                    const ASTContext &AST) {
  const auto IsCounter = [&](const Expr *Side) {
    Side = Side->IgnoreParenImpCasts();
    return Side->getType()->isUnsignedIntegerType() &&
           !isa<BinaryOperator, PseudoObjectExpr>(Side) &&
           !constantOf(*Side, AST);
  };
  return Op.getOpcode() == BO_Sub && IsCounter(Op.getLHS()) &&
         IsCounter(Op.getRHS());
}

/// An operand of 64-bit arithmetic has to arrive with its true value. In 32
/// bits it could wrap, and be wrapped back by the next operation.
void Widening::makeExact(const Expr &Operand) {
  if (widens(Operand) || !Exact.insert(&Operand).second)
    return;
  const Expr &Bare = *Operand.IgnoreParenImpCasts();
  if (const auto *List = dyn_cast<InitListExpr>(&Bare)) {
    for (const Expr *Item : List->inits())
      makeExact(*Item);
    return;
  }
  const auto *Op = dyn_cast<BinaryOperator>(&Bare);
  if (!isNarrow(Bare.getType(), Ctx->AST)) {
    // It was cut on the way, and no longer will be.
    if (isNarrow(Operand.getType(), Ctx->AST) &&
        !Bare.getType()->isBooleanType() && !constantOf(Bare, Ctx->AST))
      Op && (Op->isBitwiseOp() || Op->isShiftOp() ||
             isScramblingFactor(*Op->getRHS(), Ctx->AST))
          ? refuse()
          : review();
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&Bare)) {
    makeExact(*Choice->getTrueExpr());
    makeExact(*Choice->getFalseExpr());
    if (wasUnsigned(Bare) && Index->SignOf.of(Bare) != Sign::NonNegative)
      Index->SignOf.of(Bare) == Sign::IfSizesAre ? review() : refuse();
  } else if (!Op || !(Op->isAdditiveOp() || Op->getOpcode() == BO_Mul) ||
             constantOf(Bare, Ctx->AST)) {
    makeLeafExact(Bare);
  } else if (mayBeDistanceOfCounters(*Op, Ctx->AST)) {
    if (mayStandForNegative(*Op))
      review();
  } else if (Ctx->isRisky(Op) || mayStandForNegative(*Op)) {
    require(*Op);
  } else if (!wasUnsigned(*Op) || Index->SignOf.of(Bare) == Sign::NonNegative ||
             containsRisk(*Ctx, Op)) {
    makeExact(*Op->getLHS());
    makeExact(*Op->getRHS());
  }
}

/// False if the operand's text cannot be edited.
bool Widening::castOperand(const Expr &Operand, bool InMacroBody) {
  const SourceRange Tokens = Operand.getSourceRange();
  if (!(InMacroBody ? Ctx->Text.spellingOf(Tokens) : Ctx->Text.rangeOf(Tokens)))
    return false;
  // Other files, and inactive code, may expand the macro too.
  if (InMacroBody)
    review();
  // A cast would drop the fraction where the operand is no integer. A factor of
  // 1 in front does not.
  if (variesByBuild(*Ctx, Operand) ||
      (Index->Text.isDependent(Operand) &&
       Index->Text.mayHaveOtherInstances(Operand))) {
    const Stmt *Above = Ctx->Code.parentOf(&Operand);
    while (isa_and_nonnull<ImplicitCastExpr>(Above))
      Above = Ctx->Code.parentOf(Above);
    const auto *Product = dyn_cast_or_null<BinaryOperator>(Above);
    if (!Product || Product->getOpcode() != BO_Mul ||
        Product->getLHS()->IgnoreImpCasts() != &Operand ||
        !lower::bindsTightly(Operand))
      return false;
    review();
    Promoted.insert(&Operand);
  }
  Casts.insert(&Operand);
  for (const Expr *Twin : Index->Text.twinsOf(Operand)) {
    const QualType Type = Twin->getType();
    if (Index->Text.isDependent(*Twin))
      review();
    if (isNarrow(Type, Ctx->AST) || Type->isBooleanType() ||
        Type->isUnscopedEnumerationType()) {
      makeExact(*Twin);
      mark(*Twin, {});
    } else if (!Type->isIntegerType() ||
               Type->isSignedIntegerType() != Signed) {
      refuse();
    }
  }
  return true;
}

void Widening::castOperandOf(const BinaryOperator &Op) {
  SmallVector<const Expr *, 2> Sides{Op.getLHS(), Op.getRHS()};
  // Best is a variable that has one type in all instantiations.
  const auto IsPoor = [&](const Expr *Side) {
    return constantOf(*Side, Ctx->AST) || Index->Text.isDependent(*Side) ||
           variesByBuild(*Ctx, *Side);
  };
  // "a * 2 * b" and "2 * a * b" read best with the cast on a.
  while (const auto *Inner =
             dyn_cast<BinaryOperator>(Sides[0]->IgnoreImpCasts())) {
    if (Inner->getOpcode() != BO_Mul || constantOf(*Inner, Ctx->AST))
      break;
    Sides = {Inner->getLHS(), Inner->getRHS()};
  }
  if (constantOf(*Sides[0], Ctx->AST) ? !constantOf(*Sides[1], Ctx->AST)
                                      : IsPoor(Sides[0]) && !IsPoor(Sides[1]))
    std::swap(Sides[0], Sides[1]);
  Sides.push_back(Op.getRHS());
  for (const bool InMacroBody : {false, true})
    for (const Expr *Side : Sides)
      for (const Expr *Operand :
           {Side->IgnoreImpCasts(), Side->IgnoreParenImpCasts()})
        if (castOperand(*Operand, InMacroBody))
          return;
  refuse();
}

void Widening::complete() {
  // A cast can widen more, and so add to both lists.
  size_t NextOperator = 0, NextCall = 0;
  while (spread(), Level != Trust::Refused) {
    if (NextOperator < Required.size()) {
      if (const BinaryOperator &Op = *Required[NextOperator++];
          !widens(*Op.getLHS()) && !widens(*Op.getRHS()))
        castOperandOf(Op);
    } else if (NextCall < Extremes.size()) {
      // A template is told the type; of overloads, both arguments choose one.
      if (const CallExpr &Call = *Extremes[NextCall++];
          !Call.getDirectCallee()->getPrimaryTemplate())
        for (const Expr *Argument : Call.arguments())
          if (!widens(*Argument) &&
              !castOperand(*Argument->IgnoreImpCasts(), false))
            refuse();
    } else {
      break;
    }
  }
  for (const BinaryOperator *Op : UnsignedComparisons)
    checkUnsignedComparison(*Op);
}

std::pair<Trust, Patch> Widening::result() const {
  Widening Whole = *this;
  Whole.complete();
  if (Whole.Level == Trust::Refused)
    return {Trust::Refused, {}};
  Patch Edits = Whole.patch();
  return {Edits.isInvalid() ? Trust::Refused : Whole.Level, std::move(Edits)};
}

} // namespace cuda_tidy::fix
