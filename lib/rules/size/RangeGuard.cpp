#include "rules/size/RangeGuard.h"

#include "rules/Guard.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::rules {

/// The macro for a limit, and the stem of its header.
static std::pair<std::string, StringRef> limitMacro(const Judge &Court,
                                                    Integer Limit) {
  const ASTContext &Context = Court.Seen.Context;
  if (Limit == (Integer(1) << Context.getTypeSize(Context.getSizeType())) - 1)
    return {"SIZE_MAX", "stdint"};
  if (Limit > UINT32_MAX)
    return {Limit > INT64_MAX ? "UINT64_MAX" : "INT64_MAX", "stdint"};
  return {Limit > INT32_MAX ? "UINT_MAX" : "INT_MAX", "limits"};
}

static void collectFactors(const Expr &Product,
                           SmallVectorImpl<const Expr *> &Into) {
  const auto *Op = dyn_cast<BinaryOperator>(Product.IgnoreParenImpCasts());
  if (!Op || (Op->getOpcode() != BO_Mul && Op->getOpcode() != BO_MulAssign))
    return Into.push_back(Product.IgnoreImpCasts());
  collectFactors(*Op->getLHS(), Into);
  collectFactors(*Op->getRHS(), Into);
}

static fix::Patch refuse(const Judge &Court, const Expr &Value, Demand Wanted,
                         StringRef HeaderStem) {
  Wanted.Message = Court.Text.text(Value) + " is too large";
  return guard(Court, Value, std::move(Wanted))
      .include(standardHeader(Court, HeaderStem), Value.getBeginLoc());
}

fix::Patch guardProduct(const Judge &Court, const Expr &Product,
                        Integer Limit) {
  const ASTContext &Context = Court.Seen.Context;
  const auto [Macro, Header] = limitMacro(Court, Limit);
  Demand Wanted;
  collectFactors(Product, Wanted.Repeats);
  const auto IsConstant = [&](const Expr *Factor) {
    return !Factor->isValueDependent() && Factor->isEvaluatable(Context);
  };
  std::stable_partition(Wanted.Repeats.begin(), Wanted.Repeats.end(),
                        std::not_fn(IsConstant));
  const Expr &First = *Wanted.Repeats[0];
  const auto Others = llvm::drop_begin(Wanted.Repeats);

  if (Limit <= UINT32_MAX) {
    // A double is exact far beyond the limit, and does not wrap after that.
    const bool Pair =
        Wanted.Repeats.size() == 2 && Product.getType()->isSignedIntegerType();
    const auto [Before, After] = Court.Text.castAround(
        First,
        Pair ? Court.Text.wideType(true, First.getBeginLoc()) : "double");
    std::string Exact = Before + Court.Text.text(First) + After;
    for (const Expr *Factor : Others)
      Exact += " * " + Court.Text.operand(*Factor);
    Wanted.Holds = Exact + " <= " + Macro;
    Wanted.Violated = Exact + " > " + Macro;
    return refuse(Court, Product, std::move(Wanted), Header);
  }
  std::string Room = Macro;
  for (const Expr *Factor : Others) {
    const std::string Divisor = Court.Text.operand(*Factor);
    Room += " / " + Divisor;
    if (!IsConstant(Factor)) {
      Wanted.Holds += Divisor + " == 0 || ";
      Wanted.Violated += Divisor + " != 0 && ";
    }
  }
  Wanted.Holds += Court.Text.operand(First) + " <= " + Room;
  Wanted.Violated += Court.Text.operand(First) + " > " + Room;
  return refuse(Court, Product, std::move(Wanted), Header);
}

fix::Patch guardValue(const Judge &Court, const Expr &Value, Integer Limit) {
  const auto [Macro, Header] = limitMacro(Court, Limit);
  const auto *Op = dyn_cast<BinaryOperator>(Value.IgnoreImplicit());
  const std::string Written =
      Op && (Op->isAdditiveOp() || Op->isMultiplicativeOp())
          ? Court.Text.text(Value)
          : Court.Text.operand(Value);
  return refuse(Court, Value,
                {.Holds = Written + " <= " + Macro,
                 .Violated = Written + " > " + Macro,
                 .Repeats = {&Value}},
                Header);
}

} // namespace cuda_tidy::rules
