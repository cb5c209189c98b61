#include "fix/size/SizeFixes.h"

#include "fix/size/Dispatch.h"
#include "fix/size/Plans.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

Fix SizeFixes::fixFor(const rules::ProductsOverflow &Found) {
  std::vector<WrittenProduct> Products;
  FlaggedProducts Flagged;
  for (const rules::OverflowingProduct &Each : Found.Products) {
    Products.push_back({Each});
    for (const ir::Node *Instance : Each.Instances)
      Products.back().Instances.push_back(Ctx.syntax(Instance));
    Flagged.insert(Products.back().Instances.begin(),
                   Products.back().Instances.end());
  }
  const ValueDecl *Root = Found.Root ? &Ctx.syntax(*Found.Root) : nullptr;
  const Plans::Products All(
      llvm::to_vector(llvm::make_pointer_range(std::as_const(Products))));
  const auto WidenEach = [&](Plans &Into, const Plans::Products &Some,
                             Trust AtWorst = Trust::NeedsReview) {
    return Found.AlreadyWidest ? Some : Into.widenEach(Some, AtWorst);
  };

  Plans Wider(Index, Flagged);
  // One wider declaration reads better than a cast in each product.
  if (Root)
    Wider.add(heldType(*Root)->isSignedIntegerType(), Trust::Harmless,
              [&](Widening &Plan) { Plan.widenDeclaration(*Root); });
  // What is harmless goes first, and the rest is warned about again.
  if (Plans Plain = Wider;
      WidenEach(Plain, All, Trust::Harmless).size() < All.size())
    return {FixKind::Widen, {}, Plain.edits(), /*Harmless=*/true};
  const auto Left = WidenEach(Wider, All);
  if (Left.empty())
    return {FixKind::Widen, {}, Wider.edits()};

  std::vector<RangeCheck> Checks;
  for (const WrittenProduct *Each : Left) {
    const std::vector<RangeCheck> Its = Guards.checksFor(*Each);
    if (Its.empty())
      return {Found.AlreadyWidest ? FixKind::GuardRange : FixKind::Widen};
    llvm::append_range(Checks, Its);
  }
  // What the checks keep small needs no widening as well.
  Plans::Products Unchecked;
  llvm::copy_if(
      All, std::back_inserter(Unchecked), [&](const WrittenProduct *Each) {
        const std::vector<RangeCheck> Its = Guards.checksFor(*Each);
        return Its.empty() || !llvm::all_of(Its, [&](const RangeCheck &Needed) {
                 return llvm::any_of(Checks, [&](const RangeCheck &Planned) {
                   return Guards.covers(Planned, Needed);
                 });
               });
      });
  Plans Rest(Index, Flagged);
  if (!WidenEach(Rest, Unchecked).empty())
    Rest = Wider;
  return {Rest.edits() ? FixKind::WidenAndGuard : FixKind::GuardRange,
          {},
          Rest.edits().add(Guards.guardAll(std::move(Checks)))};
}

Fix SizeFixes::fixFor(const rules::ValueCut &Found) {
  struct Cut {
    const Expr *Conversion, *Value;
  };
  SmallVector<Cut, 1> Cuts;
  for (const rules::ValueCut::Cut &Each : Found.Cuts)
    Cuts.push_back({Ctx.syntax(Each.Conversion), Ctx.syntax(Each.Value)});

  if (Cuts.size() == 1)
    if (Patch Edits = lowerThreshold(Ctx, *Cuts[0].Value, Found.Limit))
      return {FixKind::LowerThreshold, {}, std::move(Edits)};

  const auto IsOwnOperand = [](const Cut &Each) {
    const auto *Cast = dyn_cast<CastExpr>(Each.Conversion);
    return Each.Value == (Cast ? Cast->getSubExpr() : Each.Conversion);
  };
  const FlaggedProducts None;
  Plans Wider(Index, None);
  if (llvm::all_of(Cuts, IsOwnOperand) &&
      Wider.add(Cuts[0].Conversion->getType()->isSignedIntegerType(),
                Trust::NeedsReview,
                [&](Widening &Plan) {
                  for (const Cut &Each : Cuts)
                    Plan.undoCut(*Each.Conversion);
                }) &&
      Wider.edits())
    return {FixKind::Widen, {}, Wider.edits(), Wider.isHarmless()};

  // The check would also stand in an instantiation that keeps all the bits.
  const auto IsKeptWhole = [&](const Expr *Twin) {
    if (llvm::any_of(Cuts, [&](const auto &Each) {
          return Each.Value->IgnoreImplicit() == Twin->IgnoreImplicit();
        }))
      return false;
    while (const auto *Cast =
               dyn_cast_or_null<CastExpr>(Ctx.Code.parentOf(Twin)))
      Twin = Cast;
    return !isNarrow(Twin->getType(), Ctx.AST);
  };
  Fix New{FixKind::GuardRange, {}, Ctx.patch()};
  std::vector<RangeCheck> Checks;
  for (const auto &[Conversion, Value] : Cuts) {
    if ((Value == Conversion && isa<CompoundAssignOperator, CallExpr>(Value)) ||
        Guards.wouldRefuseWorkingInput(*Value) ||
        llvm::any_of(Index.Text.twinsOf(*Value->IgnoreImplicit()), IsKeptWhole))
      return {FixKind::Widen};
    const Patch Edits = guardValue(Ctx, *Value, Found.Limit);
    const RangeCheck Check{
        Value, {{{Ctx.Text.operand(*Value), Value}}}, Found.Limit};
    if (Edits && llvm::any_of(Checks, [&](const RangeCheck &Each) {
          return Guards.covers(Each, Check);
        }))
      continue;
    New.Edits.add(Edits);
    if (Edits)
      Checks.push_back(Check);
  }
  return New;
}

Fix SizeFixes::fixFor(const rules::CounterWraps &Found) {
  const FlaggedProducts None;
  Plans Wider(Index, None);
  const auto CounterOf = [&](const ir::Node *Use) -> const ValueDecl & {
    return Ctx.syntax(*Use->operand(0).ignoreConversions().variable());
  };
  if (!Wider.add(CounterOf(Found.Uses[0]).getType()->isSignedIntegerType(),
                 Trust::NeedsReview, [&](Widening &Plan) {
                   for (const ir::Node *Each : Found.Uses)
                     Plan.widenDeclaration(CounterOf(Each));
                 }))
    return {FixKind::Widen};
  return {FixKind::Widen, {}, Wider.edits(), Wider.isHarmless()};
}

} // namespace cuda_tidy::fix
