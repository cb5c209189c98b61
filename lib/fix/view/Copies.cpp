#include "fix/view/Copies.h"

#include "fix/Guard.h"
#include "fix/view/Layout.h"
#include "fix/view/TensorText.h"
#include "rules/view/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallSet.h"

using namespace clang;

namespace cuda_tidy::fix {

using How = Tensor::Derivation;

Fix fixFor(FixContext &Ctx, const rules::CopyDiscarded &Found) {
  const Tensor &Copy = *Found.Copy;
  const TensorText Text(Ctx, *Copy.Type, *Copy.Receiver);
  const bool OnlyRead =
      llvm::all_of(Found.In->MemoryUses, [&](const MemoryUse &Use) {
        return llvm::all_of(Use.Operands, [&](const MemoryUse::Operand &Each) {
          const Tensor *Used = Each.Address->Region->Of;
          return !Used || &Used->base() != &Copy.Parent->base() ||
                 Each.isOnlyRead();
        });
      });
  const Expr *Original = Ctx.syntax(*Copy.Receiver).IgnoreImpCasts();
  const VarDecl *Variable = variableOf(Original);
  if (OnlyRead && Variable && !Original->getType().isConstQualified() &&
      !Variable->getType()->isReferenceType() &&
      !Original->getType()->isPointerType())
    return {
        FixKind::KeepResult, Text.name(),
        Ctx.patch().surround(Ctx.syntax(*Copy.Site), Text.name() + " = ", "")};
  return checkSource(Ctx, Copy);
}

/// Gives a copy an owner that lives until the use is over.
static Patch keepAlive(const FixContext &Ctx, const UsedTensor &Used,
                       const Tensor &Copy) {
  const domain::Buffer &Region = Used.region();
  const Expr &Pointer = Ctx.syntax(*Region.Site);
  const Expr *Call =
      Used.Use->By == MemoryUse::Kind::Kept ? nullptr : callOf(Ctx, Used);
  const std::optional<Anchor> Taken = Anchor::of(Ctx, Pointer);
  if (!Call || !Taken || !Taken->OnlyIf.empty() || !Taken->InBlock ||
      Copy.Where != Region.Where)
    return Ctx.patch().invalidate();
  // The statement that takes the pointer, in the innermost block around the
  // use.
  const lower::SyntaxIndex &Code = Ctx.Code;
  const Stmt *Outer = Taken->Statement;
  while (Outer && !(isa_and_nonnull<CompoundStmt>(Code.parentOf(Outer)) &&
                    Code.encloses(Code.parentOf(Outer), Call)))
    Outer = Code.parentOf(Outer);
  if (!Outer || !canKeepCopy(Ctx, *Outer, Pointer))
    return Ctx.patch().invalidate();

  const std::string Name =
      TensorText(Ctx, *Copy.Type, *Copy.Receiver).copyName(*Taken->Statement);
  const std::string Owner = Region.Receiver->text();
  if (Outer == Taken->Statement)
    return Taken->add(Ctx, "const auto " + Name + " = " + Owner + ";")
        .add(replaceReceiver(Ctx, Pointer, Name));
  const std::string Type =
      lower::contractName(*Ctx.syntax(*Copy.Site).getType()->getAsRecordDecl());
  Patch Edits =
      Anchor{Outer}.add(Ctx, "std::vector<" + Type + "> " + Name + ";");
  Edits.add(Taken->add(Ctx, Name + ".push_back(" + Owner + ");"));
  if (!variableOf(Ctx.syntax(Region.Receiver)))
    Edits.add(replaceReceiver(Ctx, Pointer, Name + ".back()"));
  return Edits.include("<vector>", Outer->getBeginLoc());
}

Fix fixFor(FixContext &Ctx, const rules::CopyDangles &Found) {
  const UsedTensor &Used = Found.Used;
  const Tensor &Copy = Used.tensor().base();
  if (Used.Operand->isOnlyRead())
    if (Patch Edits = keepAlive(Ctx, Used, Copy))
      return {FixKind::KeepCopy, {}, std::move(Edits)};
  return checkSource(Ctx, Copy);
}

/// The variable that holds a tensor at a use, in the function that made it.
static const ValueDecl *variableHolding(const FixContext &Ctx,
                                        const UsedTensor &Used,
                                        const Tensor &Subject) {
  const ir::Variable *Found = rules::findTensorVariable(
      Ctx.Rules, Used, [&](const domain::Named &Each, const Tensor &Held) {
        return &Held == &Subject && &Each.Where->outsideLambdas() ==
                                        &Subject.Where->outsideLambdas();
      });
  return Found ? &Ctx.syntax(*Found) : nullptr;
}

Fix fixFor(FixContext &Ctx, const rules::WritesLost &Found) {
  const UsedTensor &Used = Found.Used;
  const Tensor &Original = *Found.Original;
  const Tensor &Written = Used.tensor().base();
  const ValueDecl *Staged = variableHolding(Ctx, Used, Written);
  const Expr *Call = callOf(Ctx, Used);
  const std::optional<Anchor> Launch =
      Call ? Anchor::of(Ctx, *Call) : std::nullopt;
  // The original, as the code that chose between the two names it.
  const Expr *Named =
      Written.How == How::DenseCopy ? Ctx.syntax(Written.Receiver) : nullptr;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Staged);
  if (const auto *Choice = dyn_cast_or_null<ConditionalOperator>(
          !Named && Variable && Variable->getInit()
              ? Variable->getInit()->IgnoreUnlessSpelledInSource()
              : nullptr))
    for (const Expr *Side : {Choice->getTrueExpr(), Choice->getFalseExpr()})
      if (variableOf(Side->IgnoreUnlessSpelledInSource()))
        Named = Side->IgnoreUnlessSpelledInSource();
  // In a host loop, that would copy the tensor once for each element.
  if (Staged && Named && Launch && isa<Expr>(Launch->Statement) &&
      Used.Use->By != MemoryUse::Kind::HostLoop && Launch->OnlyIf.empty() &&
      variableOf(Named) != Staged && Launch->sees(Ctx, *Named) &&
      Original.How != How::Like &&
      // The contents of an optional can be named only where it has some.
      (variableOf(Named) || Used.Operand->Guard.isTrue())) {
    const TensorText Text(Ctx, *Original.Type, *Named);
    if (const std::string Back =
            Text.spell("copy_back", Staged->getNameAsString());
        !Back.empty())
      return {
          FixKind::CopyBack, Text.name(),
          Launch->add(Ctx, "",
                      "if (!" + Text.spell("is_dense") + ") " + Back + ";")};
  }
  // A check of a view that is never dense would only ever fail.
  if (Written.How == How::DenseCopy && !Original.breakingView())
    return checkSource(Ctx, Written);
  return {FixKind::CopyBackToOriginal};
}

Fix fixFor(FixContext &Ctx, const rules::StridesOfOriginal &Found) {
  const UsedTensor &Used = Found.Used;
  const Tensor &Copy = Used.tensor();
  const ValueDecl *Variable = variableHolding(Ctx, Used, Copy);
  llvm::SmallSet<int64_t, 4> Dimensions;
  Patch FromCopy = Ctx.patch();
  for (const Int *Each : Found.Strides) {
    Dimensions.insert(Each->Dimension.value_or(0));
    if (Variable && Each->Source &&
        Ctx.Text.isBefore(Variable->getLocation(),
                          Ctx.syntax(*Each->Source).getBeginLoc()))
      FromCopy.add(
          replaceReceiver(Ctx, Ctx.syntax(*Each->Source), Variable->getName()));
    else
      FromCopy.invalidate();
  }
  if (FromCopy)
    return {FixKind::UseCopy, Variable->getNameAsString(), FromCopy};
  if (Ctx.syntax(*Used.region().Receiver).IgnoreImplicit() ==
          Ctx.syntax(Copy.Site) &&
      Used.Use->Path.valueOf(Copy.Rank) == Integer(Dimensions.size()))
    return {FixKind::DropCopy, Copy.Receiver->operandText(),
            Ctx.patch().replace(Ctx.syntax(*Copy.Site),
                                Copy.Receiver->operandText())};
  return checkSource(Ctx, Copy);
}

} // namespace cuda_tidy::fix
