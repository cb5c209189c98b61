#include "fix/size/Plans.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

bool Plans::add(bool PreferSigned, Trust AtWorst,
                llvm::function_ref<void(Widening &)> Step) {
  std::optional<std::tuple<bool, Widening, Result>> Best;
  for (const bool Signed : {PreferSigned, !PreferSigned}) {
    Widening Trial = Both[Signed];
    Step(Trial);
    Result Outcome = Trial.result();
    if (isWorse(Outcome.first, AtWorst) ||
        Patch(Outcome.second).add(Results[!Signed].second).isInvalid())
      continue;
    if (!Best || isWorse(std::get<Result>(*Best).first, Outcome.first))
      Best.emplace(Signed, std::move(Trial), std::move(Outcome));
    // The other type is tried only if this step lowered the trust.
    if (std::get<Result>(*Best).first == Results[Signed].first)
      break;
  }
  if (Best) {
    const bool Signed = std::get<bool>(*Best);
    std::tie(std::ignore, Both[Signed], Results[Signed]) = std::move(*Best);
  }
  return Best.has_value();
}

/// Whether the sums and products around a value end in an unsigned type.
static bool endsUnsigned(const SizeIndex &Index, const Expr &Value) {
  const Expr *Top = &Value;
  for (const Stmt *Above; (Above = Index.Ctx.Code.parentOf(Top));
       Top = cast<Expr>(Above)) {
    const auto *Op = dyn_cast<BinaryOperator>(Above);
    if (isa<CastExpr>(Above) &&
        !isNarrow(cast<Expr>(Above)->getType(), Index.Ctx.AST))
      return cast<Expr>(Above)->getType()->isUnsignedIntegerType();
    if (!isa<ParenExpr, ImplicitCastExpr>(Above) &&
        !(Op && Op->getType()->isIntegerType() &&
          (Op->isAdditiveOp() || Op->getOpcode() == BO_Mul)))
      break;
  }
  const ValueDecl *Holder = Index.Flow.receiverOf(*Top);
  return Holder && heldType(*Holder)->isUnsignedIntegerType();
}

bool Plans::prefersSigned(const WrittenProduct &Product) const {
  const Expr &First = *Product.Instances[0];
  return Both[true].widens(First) || !endsUnsigned(*Index, First);
}

static void widen(Widening &Plan, const WrittenProduct &Product) {
  for (const Expr *Instance : Product.Instances)
    Plan.widenProduct(*Instance);
}

/// Adds each product to the plan that it prefers. False, and nothing is added,
/// if that lowers the trust in either.
bool Plans::widenTogether(ArrayRef<const WrittenProduct *> Some) {
  Plans Trial = *this;
  for (const WrittenProduct *Each : Some)
    widen(Trial.Both[Trial.prefersSigned(*Each)], *Each);
  for (const bool Signed : {false, true}) {
    Trial.Results[Signed] = Trial.Both[Signed].result();
    if (Trial.Results[Signed].first != Results[Signed].first)
      return false;
  }
  if (Trial.edits().isInvalid())
    return false;
  *this = std::move(Trial);
  return true;
}

Plans::Products Plans::widenEach(ArrayRef<const WrittenProduct *> Some,
                                 Trust AtWorst) {
  Products Left;
  if (Some.size() <= threshold::ProductsWidenedSingly) {
    for (const WrittenProduct *Each : Some)
      if (!add(prefersSigned(*Each), AtWorst,
               [&](Widening &Plan) { widen(Plan, *Each); }))
        Left.push_back(Each);
  } else if (!widenTogether(Some)) {
    const size_t Half = Some.size() / 2;
    Left = widenEach(Some.take_front(Half), AtWorst);
    Left.append(widenEach(Some.drop_front(Half), AtWorst));
  }
  return Left;
}

} // namespace cuda_tidy::fix
