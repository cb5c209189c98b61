#include "fix/size/Signs.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy::fix {

bool isWorse(Sign Left, Sign Right) {
  using enum Sign;
  constexpr Sign BestFirst[] = {NonNegative, IfSizesAre, Unknown, Difference,
                                Negative};
  return llvm::find(BestFirst, Left) > llvm::find(BestFirst, Right);
}

static Sign better(Sign Left, Sign Right) {
  return isWorse(Left, Right) ? Right : Left;
}

Sign Signs::of(const BinaryOperator &Op) const {
  const Expr &Left = *Op.getLHS(), &Right = *Op.getRHS();
  switch (operationOf(Op)) {
  case BO_Sub:
    // "n + size - 1" rounds up, and is not meant for a size of 0.
    if (const auto *Sum = dyn_cast<BinaryOperator>(Left.IgnoreParenImpCasts());
        Sum && Sum->getOpcode() == BO_Add && constantOf(Right, Ctx.AST) == 1)
      if (const auto *Ratio = dyn_cast_or_null<BinaryOperator>(
              Ctx.Code.parentOf(Ctx.Code.parentOf(&Op)));
          Ratio && Ratio->getOpcode() == BO_Div)
        return of(Left);
    return worse(Sign::Difference, of(Left));
  case BO_And:
    return better(of(Left), of(Right));
  case BO_Div:
  case BO_Rem:
  case BO_Shr:
    return Op.getType()->isUnsignedIntegerType() ? Sign::NonNegative
                                                 : worse(of(Left), of(Right));
  case BO_Assign:
  case BO_Comma:
    return of(Right);
  default:
    return Op.isComparisonOp() || Op.isLogicalOp() ? Sign::NonNegative
                                                   : worse(of(Left), of(Right));
  }
}

Sign Signs::of(const Expr &Value) const {
  const Expr &Bare = *Value.IgnoreParenCasts();
  const QualType Type = Bare.getType();
  if (const std::optional<Integer> Number = constantOf(Bare, Ctx.AST))
    return *Number < 0 || (*Number > INT32_MAX && *Number <= UINT32_MAX)
               ? Sign::Negative
               : Sign::NonNegative;
  if (const auto *Op = dyn_cast<BinaryOperator>(&Bare))
    return of(*Op);
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&Bare))
    return worse(of(*Choice->getTrueExpr()), of(*Choice->getFalseExpr()));
  if (const auto *Op = dyn_cast<UnaryOperator>(&Bare);
      Op && Op->getOpcode() != UO_Deref)
    return Op->getOpcode() == UO_Minus || Op->getOpcode() == UO_Not
               ? Sign::Negative
           : Op->getOpcode() == UO_LNot ? Sign::NonNegative
                                        : of(*Op->getSubExpr());
  if (const auto *List = dyn_cast<InitListExpr>(&Bare)) {
    Sign Worst = Sign::NonNegative;
    for (const Expr *Item : List->inits())
      Worst = worse(Worst, of(*Item));
    return Worst;
  }
  if (const ValueDecl *Holder = Flow.holderOf(Bare))
    return worse(of(*Holder), ofWhole(Bare));
  if (const std::optional<CallParts> Call = CallParts::of(Bare))
    if (const std::optional<kb::Effect> Does = effectOf(Ctx, Call->Callee)) {
      if ((Does == kb::Effect::Min || Does == kb::Effect::Max) &&
          Call->Arguments.size() == 2)
        return worse(of(*Call->Arguments[0]), of(*Call->Arguments[1]));
      if (Does == kb::Effect::Size || Does == kb::Effect::Total ||
          Does == kb::Effect::Length)
        return Sign::NonNegative;
    }
  return Type->isUnsignedIntegerType() ? Sign::NonNegative : Sign::Unknown;
}

/// A library's struct, such as a uint2, gets its fields where no store shows.
Sign Signs::ofWhole(const Expr &Part) const {
  const auto *Member = dyn_cast<MemberExpr>(&Part);
  const VarDecl *Whole =
      Member && Ctx.Libraries.contains(*Member->getMemberDecl())
          ? variableOf(Member->getBase())
          : nullptr;
  const Expr *Initial = Whole ? Whole->getInit() : nullptr;
  Sign Worst = Sign::NonNegative;
  if (Initial && Ctx.Text.isBefore(Initial->getEndLoc(), Part.getBeginLoc()))
    if (const std::optional<CallParts> Call =
            CallParts::of(*Initial->IgnoreUnlessSpelledInSource()))
      for (const Expr *Argument : Call->Arguments)
        if (Argument->getType()->isIntegerType())
          Worst = worse(Worst, of(*Argument));
  return Worst;
}

Sign Signs::afterChanges(const ValueDecl &Holder) const {
  Sign Worst = Sign::NonNegative;
  for (const Expr *Use : isa<FunctionDecl>(Holder) ? ArrayRef<const Expr *>()
                                                   : Ctx.Code.usesOf(Holder)) {
    const Stmt *Above = Ctx.Code.parentOf(Use);
    if (const auto *Op = dyn_cast_or_null<CompoundAssignOperator>(Above))
      Worst = worse(Worst, of(*Op));
    else if (const auto *Step = dyn_cast_or_null<UnaryOperator>(Above);
             Step && Step->isDecrementOp())
      Worst = worse(Worst, Sign::Difference);
    else if (!(Step && Step->isIncrementOp()) && !Ctx.Code.isRead(*Use) &&
             !Ctx.Code.isAssigned(*Use) &&
             !isa_and_nonnull<LambdaExpr>(Above) &&
             heldType(Holder)->isSignedIntegerType())
      Worst = worse(Worst, Sign::Unknown);
  }
  return Worst;
}

Sign Signs::of(const ValueDecl &Holder) const {
  if (const auto Found = Settled.find(&Holder); Found != Settled.end())
    return Found->second;
  if (Depth == threshold::VariablesToSign)
    return Sign::Difference;
  if (const auto [Slot, IsNew] =
          Visited.try_emplace(&Holder, Sign::NonNegative);
      !IsNew)
    return Slot->second;
  const auto *Variable = dyn_cast<VarDecl>(&Holder);
  const bool AllStoresSeen =
      isa<FunctionDecl>(Holder) || (Variable && Variable->isLocalVarDecl());
  Sign Worst = AllStoresSeen || heldType(Holder)->isUnsignedIntegerType()
                   ? Sign::NonNegative
                   : Sign::IfSizesAre;
  {
    const llvm::SaveAndRestore Deeper(Depth, Depth + 1);
    for (const Expr *Value : Flow.storedIn(Holder))
      // A size is no more in doubt for having been read or computed somewhere.
      if (const Sign Its = of(*Value); AllStoresSeen || Its != Sign::Unknown)
        Worst = worse(Worst, Its);
    Worst = worse(Worst, afterChanges(Holder));
  }
  Visited[&Holder] = Worst;
  if (Depth == 0) {
    Visited.clear();
    Settled[&Holder] = Worst;
  }
  return Worst;
}

} // namespace cuda_tidy::fix
