#include "fix/view/Copies.h"

#include "fix/Guard.h"
#include "fix/view/Layout.h"
#include "fix/view/TensorText.h"
#include "rules/view/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallSet.h"

using namespace clang;

namespace cuda_tidy::fix {

using Access = MemoryUse::Access;
using How = Tensor::Made;

Fix fixFor(FixContext &Ctx, const rules::CopyDiscarded &Found) {
  const Tensor &Copy = *Found.Copy;
  const TensorText Text(Ctx, *Copy.Type, *Copy.Receiver);
  const bool OnlyRead =
      llvm::all_of(Found.In->MemoryUses, [&](const MemoryUse &Use) {
        return llvm::all_of(Use.Operands, [&](const MemoryUse::Operand &Each) {
          const Tensor *Used = Each.Address->Region->Of;
          return !Used || &Used->base() != &Copy.Parent->base() ||
                 (Each.Does <= Access::Read && !Each.Stores);
        });
      });
  const Expr *Original = Copy.Receiver->IgnoreImpCasts();
  const VarDecl *Variable = analysis::variableOf(Original);
  if (OnlyRead && Variable && !Original->getType().isConstQualified() &&
      !Variable->getType()->isReferenceType() &&
      !Original->getType()->isPointerType())
    return {FixKind::KeepResult,
            {Text.name()},
            Ctx.patch().surround(*Copy.Site, Text.name() + " = ", "")};
  return checkSource(Ctx, Copy);
}

/// Gives a copy an owner that lives until the use is over.
static Patch keepAlive(const FixContext &Ctx, const UsedTensor &Used,
                       const Tensor &Copy) {
  const analysis::Buffer &Region = Used.region();
  const Expr *Call = Used.Use->By == MemoryUse::Kind::Kept
                         ? nullptr
                         : rules::callIn(*Region.Where, *Used.Use);
  const std::optional<Anchor> Taken = Anchor::of(Ctx, *Region.Site);
  if (!Call || !Taken || !Taken->OnlyIf.empty() || !Taken->InBlock ||
      Copy.Where != Region.Where)
    return Ctx.patch().invalidate();
  // The statement that takes the pointer, in the innermost block around the
  // use.
  const analysis::Program &Code = Ctx.Code;
  const Stmt *Outer = Taken->Statement;
  while (Outer && !(isa_and_nonnull<CompoundStmt>(Code.parentOf(Outer)) &&
                    Code.encloses(Code.parentOf(Outer), Call)))
    Outer = Code.parentOf(Outer);
  if (!Outer || !canKeepCopy(Ctx, *Outer, *Region.Site))
    return Ctx.patch().invalidate();

  const std::string Name =
      TensorText(Ctx, *Copy.Type, *Copy.Receiver).copyName(*Taken->Statement);
  const std::string Owner = Ctx.Text.text(*Region.Receiver);
  if (Outer == Taken->Statement)
    return Taken->add(Ctx, "const auto " + Name + " = " + Owner + ";")
        .add(replaceReceiver(Ctx, *Region.Site, Name));
  const std::string Type =
      analysis::contractName(*Copy.Site->getType()->getAsRecordDecl());
  Patch Edits =
      Anchor{Outer}.add(Ctx, "std::vector<" + Type + "> " + Name + ";");
  Edits.add(Taken->add(Ctx, Name + ".push_back(" + Owner + ");"));
  if (!analysis::variableOf(Region.Receiver))
    Edits.add(replaceReceiver(Ctx, *Region.Site, Name + ".back()"));
  return Edits.include("<vector>", Outer->getBeginLoc());
}

Fix fixFor(FixContext &Ctx, const rules::CopyDangles &Found) {
  const UsedTensor &Used = Found.Used;
  const Tensor &Copy = Used.tensor().base();
  if (Used.Operand->Does <= Access::Read && !Used.Operand->Stores)
    if (Patch Edits = keepAlive(Ctx, Used, Copy))
      return {FixKind::KeepCopy, {}, std::move(Edits)};
  return checkSource(Ctx, Copy);
}

Fix fixFor(FixContext &Ctx, const rules::WritesLost &Found) {
  const UsedTensor &Used = Found.Used;
  const Tensor &Original = *Found.Original;
  const Tensor &Written = Used.tensor().base();
  const ValueDecl *Staged = variableHolding(Ctx.Rules, *Used.Use, Written);
  const Expr *Call = rules::callIn(*Used.region().Where, *Used.Use);
  const std::optional<Anchor> Launch =
      Call ? Anchor::of(Ctx, *Call) : std::nullopt;
  // The original, as the code that chose between the two names it.
  const Expr *Named =
      Written.How == How::DenseCopy ? Written.Receiver : nullptr;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Staged);
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(
          !Named && Variable && Variable->getInit()
              ? Variable->getInit()->IgnoreUnlessSpelledInSource()
              : nullptr))
    for (const Expr *Side : {Choice->getTrueExpr(), Choice->getFalseExpr()})
      if (analysis::variableOf(Side->IgnoreUnlessSpelledInSource()))
        Named = Side->IgnoreUnlessSpelledInSource();
  if (Staged && Named && Launch && isa<Expr>(Launch->Statement) &&
      Launch->OnlyIf.empty() && analysis::variableOf(Named) != Staged &&
      Launch->sees(Ctx, *Named) && Original.How != How::Like) {
    const TensorText Text(Ctx, *Original.Type, *Named);
    if (const std::string Back =
            Text.spell("copy_back", Staged->getNameAsString());
        !Back.empty())
      return {
          FixKind::CopyBack,
          {Text.name()},
          Launch->add(Ctx, "",
                      "if (!" + Text.spell("is_dense") + ") " + Back + ";")};
  }
  if (Written.How == How::DenseCopy)
    return checkSource(Ctx, Written);
  return {FixKind::CopyBack, {"the original"}, Ctx.patch()};
}

Fix fixFor(FixContext &Ctx, const rules::StridesOfOriginal &Found) {
  const UsedTensor &Used = Found.Used;
  const Tensor &Copy = Used.tensor();
  const ValueDecl *Variable = variableHolding(Ctx.Rules, *Used.Use, Copy);
  llvm::SmallSet<int64_t, 4> Dimensions;
  Patch FromCopy = Ctx.patch();
  for (const Int *Each : Found.Strides) {
    Dimensions.insert(Each->Dimension.value_or(0));
    if (Variable && Each->Source &&
        Ctx.Text.isBefore(Variable->getLocation(), Each->Source->getBeginLoc()))
      FromCopy.add(replaceReceiver(Ctx, *Each->Source, Variable->getName()));
    else
      FromCopy.invalidate();
  }
  if (FromCopy)
    return {FixKind::UseCopy, {Variable->getNameAsString()}, FromCopy};
  if (Used.region().Receiver->IgnoreImplicit() == Copy.Site &&
      Used.Use->Known.valueOf(Copy.Rank) == Integer(Dimensions.size()))
    return {FixKind::DropCopy,
            {Ctx.Text.operand(*Copy.Receiver)},
            Ctx.patch().replace(*Copy.Site, Ctx.Text.operand(*Copy.Receiver))};
  return checkSource(Ctx, Copy);
}

} // namespace cuda_tidy::fix
