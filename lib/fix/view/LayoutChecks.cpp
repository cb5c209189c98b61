#include "fix/view/LayoutChecks.h"

#include "fix/view/TensorText.h"
#include "rules/view/Names.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

Fix checkChannelsLast(const FixContext &Ctx, ArrayRef<UsedTensor> Uses) {
  const TensorText Text(Ctx, Uses[0].region());
  const std::string Test = Text.spell("is_channels_last");
  Fix New{FixKind::CheckSameLayout, Text.name(), Ctx.patch()};
  for (const UsedTensor &Each : Uses)
    New.Edits.add(Test.empty() ? Ctx.patch().invalidate()
                               : Text.require(Ctx.syntax(*Each.region().Site),
                                              Test, "must be channels-last"));
  return New;
}

Fix checkRank(const FixContext &Ctx, ArrayRef<UsedTensor> Uses,
              const rules::Mismatch &Found) {
  const TensorText Text(Ctx, Uses[0].region());
  // By any other stride, most tensors of more dimensions are walked rightly.
  if (!Found.StepsByOutermost || Text.spell("rank").empty())
    return {FixKind::ViewAsRows, Text.name()};
  Fix New{FixKind::CheckRank, Text.name(), Ctx.patch()};
  for (const UsedTensor &Each : Uses)
    New.Edits.add(Text.require(Ctx.syntax(*Each.region().Site),
                               Text.spell("rank") + " <= 2",
                               "must have at most two dimensions"));
  return New;
}

Fix checkStrides(const FixContext &Ctx, ArrayRef<UsedTensor> Uses,
                 const rules::Mismatch &Found) {
  const TensorText Text(Ctx, Uses[0].region());
  const kb::TensorType &Type = *Uses[0].tensor().Type;
  const std::string Unit = Type.ByteStrides ? Text.spell("element_bytes") : "1";
  Fix New{FixKind::CheckStrides, Text.name(), Ctx.patch()};
  if (Found.Open.empty() || Text.dimension("stride", 0).empty() ||
      Text.dimension("size", 0).empty() || Unit.empty())
    return New;
  SmallVector<std::string> Tests;
  for (int64_t Dimension : Found.Open) {
    // Counted from the next stride that is passed, since an open one of a
    // dimension with one entry can be anything.
    int64_t Passed = Dimension + 1;
    while (llvm::is_contained(Found.Open, Passed))
      ++Passed;
    SmallVector<std::string> Factors;
    if (Passed < Found.Rank)
      Factors.push_back(Text.dimension("stride", Passed));
    else if (Type.ByteStrides || Dimension + 1 == Found.Rank)
      Factors.push_back(Unit);
    for (int64_t Inner = std::min(Passed, Found.Rank - 1); Inner > Dimension;
         --Inner)
      Factors.push_back(Text.dimension("size", Inner));
    const std::string Packed = llvm::join(Factors, " * ");
    // With blocks of values, a row's stride is not its length times the unit.
    if (Passed + 1 >= Found.Rank && Dimension + 1 < Found.Rank &&
        Type.BlockElements)
      return New;
    // The product is also wrong if the tensor has further dimensions.
    if (Passed == Found.Rank && Dimension + 1 < Found.Rank &&
        !Found.IsRankChecked)
      return New;
    if (Dimension + 1 == Found.Rank && !Found.IsRankChecked)
      Dimension = -1;
    Tests.push_back(Text.dimension("size", Dimension) + " <= 1 || " +
                    Text.dimension("stride", Dimension) + " == " + Packed);
  }
  const std::string Test =
      Tests.size() == 1 ? Tests[0] : "(" + llvm::join(Tests, ") && (") + ")";
  for (const UsedTensor &Each : Uses)
    New.Edits.add(Text.require(Ctx.syntax(*Each.region().Site), Test,
                               "has strides that the kernel cannot follow"));
  return New;
}

/// One check serves all uses of a parameter that lie in one statement of its
/// function, such as a dispatch macro.
static Patch checkOnce(const FixContext &Ctx, ArrayRef<UsedTensor> Uses) {
  const lower::SyntaxIndex &Code = Ctx.Code;
  const Tensor &Subject = Uses[0].tensor();
  const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(
      variableOf(Ctx.syntax(Uses[0].region().Receiver)));
  // The facts of another trace say nothing of this one's tensor.
  const auto TestsSubject = [&](const UsedTensor &Each) {
    return Each.In == Uses[0].In &&
           llvm::any_of(Each.Use->Path.facts(), [&](Condition Fact) {
             return shareSymbol(Fact->Mentions, Subject.Defined->Mentions) ||
                    shareSymbol(Fact->Mentions, Subject.Gapless->Mentions);
           });
  };
  const bool Unconditional = llvm::any_of(Uses, [&](const UsedTensor &Each) {
    return Each.Operand->Guard.isTrue() && !TestsSubject(Each);
  });
  if (!Parameter || Subject.How != Tensor::Derivation::Input ||
      !Unconditional || Uses.size() == 1)
    return Ctx.patch();
  const Stmt *Top = Ctx.syntax(Uses[0].region().Site);
  const Stmt *Body = cast<FunctionDecl>(Parameter->getDeclContext())->getBody();
  while (Top && Code.parentOf(Top) != Body)
    Top = Code.parentOf(Top);
  if (!isa_and_nonnull<Expr>(Top) ||
      !llvm::all_of(Uses, [&](const UsedTensor &Each) {
        return Code.encloses(Top, Ctx.syntax(Each.region().Site));
      }))
    return Ctx.patch();
  return TensorText(Ctx, Uses[0].region()).requireDense(*cast<Expr>(Top));
}

Fix checkDense(const FixContext &Ctx, ArrayRef<UsedTensor> Uses) {
  Fix New{FixKind::CheckDense, rules::tensorName(Uses[0].region()),
          checkOnce(Ctx, Uses)};
  if (New.Edits)
    return New;
  New.Edits = Ctx.patch();
  for (const UsedTensor &Each : Uses)
    New.Edits.add(TensorText(Ctx, Each.region())
                      .requireDense(Ctx.syntax(*Each.region().Site)));
  return New;
}

} // namespace cuda_tidy::fix
