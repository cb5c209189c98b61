#include "fix/size/RangeCheck.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

using namespace clang;

namespace cuda_tidy::fix {

/// The macro for a limit, and the stem of its header.
static std::pair<std::string, StringRef> limitMacro(const FixContext &Ctx,
                                                    Integer Limit) {
  if (Limit == (Integer(1) << Ctx.AST.getTypeSize(Ctx.AST.getSizeType())) - 1)
    return {"SIZE_MAX", "stdint"};
  if (Limit > UINT32_MAX)
    return {Limit > INT64_MAX ? "UINT64_MAX" : "INT64_MAX", "stdint"};
  if (Limit < INT32_MAX)
    return {symbolic::toString(Limit), ""};
  return {Limit > INT32_MAX ? "UINT_MAX" : "INT_MAX", "limits"};
}

bool isUnchanging(const FixContext &Ctx, const Stmt &Value, bool InMemoryToo) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Value)) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    if (!Variable || (!InMemoryToo && !Variable->getType()->isIntegerType()))
      return true;
    return (Variable->hasLocalStorage() ||
            Variable->getType().isConstQualified() || !InMemoryToo) &&
           !Ctx.Code.mayChange(*Variable);
  }
  const auto *Member = dyn_cast<MemberExpr>(&Value);
  const bool ReadsMemory =
      isa<CallExpr, ArraySubscriptExpr, UnaryOperator>(Value) ||
      (Member && Member->isArrow());
  return !(InMemoryToo && ReadsMemory) &&
         llvm::all_of(Value.children(), [&](const Stmt *Child) {
           return Child && isUnchanging(Ctx, *Child, InMemoryToo);
         });
}

void addFactors(const FixContext &Ctx, const Expr &Value,
                RangeCheck::Product &Into) {
  const Expr *Bare = Value.IgnoreParenImpCasts();
  const std::optional<Integer> Constant = constantOf(*Bare, Ctx.AST);
  if (const VarDecl *Variable = variableOf(Bare);
      !Constant && Variable && Variable->isLocalVarDecl() &&
      Variable->getInit() && !Ctx.Code.mayChange(*Variable) &&
      Ctx.isRisky(Variable->getInit()->IgnoreParenImpCasts()) &&
      isUnchanging(Ctx, *Variable->getInit(), /*InMemoryToo=*/true))
    Bare = Variable->getInit()->IgnoreParenImpCasts();
  const auto *Op = dyn_cast<BinaryOperator>(Bare);
  if (!Op || operationOf(*Op) != BO_Mul)
    return Into.push_back({Ctx.Text.operand(*Bare), Bare, Constant});
  addFactors(Ctx, *Op->getLHS(), Into);
  addFactors(Ctx, *Op->getRHS(), Into);
}

/// Whether a product is at most another, given that no size is 0.
static bool isAtMost(const RangeCheck::Product &Less,
                     const RangeCheck::Product &More) {
  Integer Scales[] = {1, 1};
  std::multiset<StringRef> Names[2];
  for (const auto [Side, Factors] : llvm::enumerate(std::array{&Less, &More}))
    for (const RangeCheck::Factor &Each : *Factors)
      if (Each.Constant)
        Scales[Side] =
            symbolic::saturatingProduct(Scales[Side], *Each.Constant);
      else
        Names[Side].insert(Each.Text);
  return Scales[0] <= Scales[1] && std::ranges::includes(Names[1], Names[0]);
}

static bool hasFactor(const RangeCheck &Check, StringRef Text) {
  return llvm::any_of(Check.Sum, [&](const RangeCheck::Product &Factors) {
    return llvm::any_of(Factors, [&](const RangeCheck::Factor &Each) {
      return Each.Text == Text;
    });
  });
}

bool RangeCheck::implies(const RangeCheck &Other) const {
  if (Limit > Other.Limit)
    return false;
  // Most pairs of checks are told apart here, which allocates nothing.
  for (const Product &Factors : Other.Sum)
    for (const Factor &Each : Factors)
      if (!Each.Constant && !hasFactor(*this, Each.Text))
        return false;
  SmallVector<Product, 1> Unused = Sum;
  return llvm::all_of(Other.Sum, [&](const Product &Term) {
    const auto *Match = llvm::find_if(
        Unused, [&](const Product &Each) { return isAtMost(Term, Each); });
    const bool Found = Match != Unused.end();
    if (Found)
      Unused.erase(Match);
    return Found;
  });
}

static Patch refuse(const FixContext &Ctx, const Expr &Before, Demand Wanted,
                    StringRef HeaderStem) {
  if (!llvm::all_of(Wanted.Repeats,
                    [&](const Expr *Each) { return isRepeatable(Ctx, Each); }))
    return Ctx.patch().invalidate();
  Wanted.Message += " is too large";
  Patch Edits = guard(Ctx, Before, std::move(Wanted));
  return HeaderStem.empty() ? Edits
                            : Edits.include(standardHeader(Ctx, HeaderStem),
                                            Before.getBeginLoc());
}

/// An expression with each product that could overflow done in double, which is
/// exact far beyond a 32-bit limit, and does not wrap after that.
static std::string inDouble(const FixContext &Ctx, const Expr &Value) {
  const Expr &Bare = *Value.IgnoreImpCasts();
  if (!containsRisk(Ctx, &Bare))
    return Ctx.Text.text(Bare);
  if (const auto *Group = dyn_cast<ParenExpr>(&Bare))
    return "(" + inDouble(Ctx, *Group->getSubExpr()) + ")";
  const auto &Op = cast<BinaryOperator>(Bare);
  const Expr &Left = *Op.getLHS();
  return (Op.getOpcode() == BO_Mul && !containsRisk(Ctx, &Left)
              ? Ctx.Style.cast(Ctx.Text.operand(Left), "double",
                               Left.getBeginLoc())
              : inDouble(Ctx, Left)) +
         " " + Op.getOpcodeStr().str() + " " + inDouble(Ctx, *Op.getRHS());
}

static std::string withoutWrap(const FixContext &Ctx,
                               const RangeCheck::Product &Factors,
                               const Expr &Before, bool IsOnlyProduct,
                               bool IsFirst) {
  const auto IsSum = [&](const RangeCheck::Factor &Each) {
    return containsRisk(Ctx, Each.Source);
  };
  const auto IsNarrow = [&](const RangeCheck::Factor &Each) {
    return !Each.Source ||
           (isNarrow(Each.Source->getType(), Ctx.AST) && !IsSum(Each));
  };
  const auto IsSigned = [](const RangeCheck::Factor &Each) {
    return !Each.Source || Each.Source->getType()->isSignedIntegerType();
  };
  const bool FitsInteger = IsOnlyProduct && Factors.size() == 2 &&
                           llvm::all_of(Factors, IsNarrow) &&
                           llvm::any_of(Factors, IsSigned);
  const SourceLocation Place = Before.getBeginLoc();
  SmallVector<std::string> Texts;
  for (const RangeCheck::Factor &Each : Factors)
    if (IsSum(Each))
      Texts.push_back("(" + inDouble(Ctx, *Each.Source) + ")");
    else
      Texts.push_back(Texts.empty() && (IsFirst || Factors.size() > 1)
                          ? Ctx.Style.cast(Each.Text,
                                           FitsInteger
                                               ? Ctx.Style.wideType(true, Place)
                                               : "double",
                                           Place)
                          : Each.Text);
  return llvm::join(Texts, " * ");
}

Patch RangeCheck::patch(const FixContext &Ctx) const {
  const auto [Macro, Header] = limitMacro(Ctx, Limit);
  Demand Wanted;
  SmallVector<std::string> Named, Exact;
  SmallVector<Product, 1> Ordered = Sum;
  llvm::stable_sort(Ordered, [](const Product &Left, const Product &Right) {
    return Left.size() > 1 && Right.size() <= 1;
  });
  const bool OneProduct = Ordered.size() == 1 || Ordered[1].size() == 1;
  for (Product &Factors : Ordered) {
    std::stable_partition(Factors.begin(), Factors.end(),
                          [](const Factor &Each) { return !Each.Constant; });
    for (const Factor &Each : Factors)
      if (Each.Source)
        Wanted.Repeats.push_back(Each.Source);
    Named.push_back(llvm::join(
        llvm::map_range(
            Factors, [](const Factor &Each) { return StringRef(Each.Text); }),
        " * "));
    Exact.push_back(
        withoutWrap(Ctx, Factors, *Before, OneProduct, Exact.empty()));
  }
  Wanted.Message = llvm::join(Named, " + ");

  if (Limit <= UINT32_MAX) {
    Wanted.Holds = llvm::join(Exact, " + ") + " <= " + Macro;
    Wanted.Violated = llvm::join(Exact, " + ") + " > " + Macro;
    return refuse(Ctx, *Before, std::move(Wanted), Header);
  }
  std::string Room = Macro;
  for (const Factor &Each : llvm::drop_begin(Ordered[0])) {
    Room += " / " + Each.Text;
    if (!Each.Constant) {
      Wanted.Holds += Each.Text + " == 0 || ";
      Wanted.Violated += Each.Text + " != 0 && ";
    }
  }
  Wanted.Holds += Ordered[0][0].Text + " <= " + Room;
  Wanted.Violated += Ordered[0][0].Text + " > " + Room;
  return refuse(Ctx, *Before, std::move(Wanted), Header);
}

Patch guardValue(const FixContext &Ctx, const Expr &Value, Integer Limit) {
  const auto [Macro, Header] = limitMacro(Ctx, Limit);
  const auto *Op = dyn_cast<BinaryOperator>(Value.IgnoreImplicit());
  const std::string Written =
      Op && (Op->isAdditiveOp() || Op->isMultiplicativeOp())
          ? Ctx.Text.text(Value)
          : Ctx.Text.operand(Value);
  return refuse(Ctx, Value,
                {Written + " <= " + Macro,
                 Written + " > " + Macro,
                 Ctx.Text.text(Value),
                 {&Value}},
                Header);
}

} // namespace cuda_tidy::fix
