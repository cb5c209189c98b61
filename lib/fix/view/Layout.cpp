#include "fix/view/Layout.h"

#include "fix/Guard.h"
#include "fix/view/Borrowing.h"
#include "fix/view/LayoutChecks.h"
#include "fix/view/TensorText.h"
#include "rules/view/Layout.h"
#include "rules/view/Names.h"
#include "rules/view/PassedStrides.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

using Access = MemoryUse::Access;
using How = Tensor::Derivation;

Patch replaceReceiver(const FixContext &Ctx, const Expr &Site, StringRef With) {
  const auto *Call = dyn_cast<CallExpr>(&Site);
  const auto *Member = dyn_cast<MemberExpr>(
      Call ? Call->getCallee()->IgnoreParenImpCasts() : &Site);
  if (!Member || With.empty())
    return Ctx.patch().invalidate();
  return Ctx.patch().replace(
      {Member->getBase()->getBeginLoc(), Member->getOperatorLoc()},
      (With + ".").str());
}

Fix allocateDense(const FixContext &Ctx, const Tensor &Created) {
  Fix New{FixKind::AllocateDense, {}, Ctx.patch()};
  const Expr &Site = Ctx.syntax(*Created.Site);
  const auto *Call = dyn_cast<CallExpr>(&Site);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  const StringRef Format = Created.Type->spelling("dense_format");
  const std::optional<unsigned> Position =
      Callee && !Format.empty() && Created.How == How::Like && !Created.IsCopy
          ? Ctx.Libraries.Contracts.findParameter(
                "memory_format", ArrayRef(lower::parameterNames(*Callee))
                                     .take_front(Callee->getNumParams()))
          : std::nullopt;
  if (!Position) {
    const auto [Before, After] =
        Created.Type->spelling("dense_copy").split("{0.}");
    const bool Bare = Ctx.Text.operand(Site) == Ctx.Text.text(Site);
    if (Before.empty() && !After.empty())
      New.Edits.surround(Site, Bare ? "" : "(",
                         ((Bare ? "." : ").") + After).str());
    return New;
  }
  if (!Call->getArg(*Position)->isDefaultArgument()) {
    New.Edits.replace(*Call->getArg(*Position), Format);
    return New;
  }
  std::string Added;
  for (unsigned At = 0; At <= *Position; ++At)
    if (Call->getArg(At)->isDefaultArgument())
      Added += (At == 0 ? "" : ", ") + (At == *Position ? Format.str() : "{}");
  New.Edits.insert(Call->getRParenLoc(), Added);
  return New;
}

Fix checkSource(const FixContext &Ctx, const Tensor &Copy) {
  const Tensor &Source = *Copy.Parent;
  // A tensor that is made here is fixed where it is made.
  if (Source.How == How::Like && !Source.Computed)
    return allocateDense(Ctx, Source);
  const TensorText Text(Ctx, *Copy.Type, *Copy.Receiver);
  return {FixKind::CheckDense, Text.name(),
          Text.requireDense(Ctx.syntax(*Copy.Site))};
}

/// Whether an assignment's target is a local variable, or a part of one.
static bool isLocal(const Expr &Target) {
  const Expr *Bare = Target.IgnoreParenImpCasts();
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    return !Member->isArrow() && isLocal(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare))
    return Element->getBase()
               ->IgnoreParenImpCasts()
               ->getType()
               ->isArrayType() &&
           isLocal(*Element->getBase());
  if (const auto *Element = dyn_cast<CXXOperatorCallExpr>(Bare))
    return Element->getOperator() == OO_Subscript &&
           isLocal(*Element->getArg(0));
  const VarDecl *Variable = variableOf(Bare);
  return Variable && Variable->hasLocalStorage() &&
         !Variable->getType()->isReferenceType();
}

bool canKeepCopy(const FixContext &Ctx, const Stmt &Before,
                 const Expr &Pointer) {
  const Stmt *User = Ctx.Code.parentOf(&Pointer);
  while (isa_and_nonnull<CastExpr, ParenExpr, ConditionalOperator>(User) ||
         (isa_and_nonnull<BinaryOperator>(User) &&
          cast<BinaryOperator>(User)->isAdditiveOp()))
    User = Ctx.Code.parentOf(User);
  const auto *Store = dyn_cast_or_null<BinaryOperator>(User);
  if (Store && Store->isAssignmentOp() && !isLocal(*Store->getLHS()))
    return false;
  // No jump may pass a declaration that has an initialiser.
  const auto *Block =
      dyn_cast_or_null<CompoundStmt>(Ctx.Code.parentOf(&Before));
  return Block &&
         std::none_of(llvm::find(Block->body(), &Before), Block->body_end(),
                      llvm::IsaPred<SwitchCase, LabelStmt>);
}

const Expr *callOf(const FixContext &Ctx, const UsedTensor &Used) {
  return Ctx.syntax(domain::callIn(*Used.region().Where, *Used.Use));
}

/// Whether the tensor's memory changes after the pointer is taken and before it
/// is used. A copy would not show that.
static bool isWrittenMeanwhile(const UsedTensor &Used) {
  return llvm::any_of(
      Used.In->WritesInPlace, [&](const domain::TensorEvent &Write) {
        const ir::Node *Call = domain::callIn(*Used.region().Where, Write);
        return &Write.Subject->base() == &Used.tensor().base() && Call &&
               Write.Order < Used.Use->Order &&
               Used.region().Site->place() < Call->place();
      });
}

/// As the two ends of a range do. They must not point into two copies.
static bool sharesUseWithOtherPointer(const UsedTensor &Used) {
  return Used.Use->By != MemoryUse::Kind::Blas &&
         llvm::any_of(Used.Use->Operands, [&](const MemoryUse::Operand &Each) {
           const domain::Buffer &Other = *Each.Address->Region;
           return Other.Of == &Used.tensor() &&
                  Other.Site != Used.region().Site &&
                  Each.Address->Offset != Used.Operand->Address->Offset;
         });
}

/// Gives one use a dense copy that lives until the use is over.
static Patch copyFor(const FixContext &Ctx, const UsedTensor &Used,
                     bool CopyBack) {
  const domain::Buffer &Region = Used.region();
  const TensorText Text(Ctx, Region);
  const std::string Copy = Text.spell("dense_copy");
  const Expr &Pointer = Ctx.syntax(*Region.Site);
  const Expr *Call = callOf(Ctx, Used);
  if (Used.Use->By == MemoryUse::Kind::Kept || !Call || Copy.empty() ||
      sharesUseWithOtherPointer(Used))
    return Ctx.patch().invalidate();
  // Either would copy the tensor once for each element.
  if (Used.Use->By == MemoryUse::Kind::HostLoop &&
      (CopyBack || Ctx.Code.encloses(Call, &Pointer)))
    return Ctx.patch().invalidate();
  if (!CopyBack && Ctx.Code.encloses(Call, &Pointer) &&
      Ctx.Code.functionOf(Call) == Ctx.Code.functionOf(&Pointer))
    return replaceReceiver(Ctx, Pointer, Copy);

  if (isWrittenMeanwhile(Used))
    return Ctx.patch().invalidate();
  const std::optional<Anchor> Taken = Anchor::of(Ctx, Pointer);
  const std::optional<Anchor> Launch = Anchor::of(Ctx, *Call);
  if (!Taken || !Launch || !Taken->OnlyIf.empty() ||
      !Taken->sees(Ctx, Ctx.syntax(*Region.Receiver)))
    return Ctx.patch().invalidate();
  // The copy is declared beside the pointer, so the use has to be in that
  // block.
  const Stmt *Block = Ctx.Code.parentOf(Taken->Statement);
  if (!Ctx.Code.encloses(Block, Launch->Statement) ||
      !isa<CompoundStmt>(Block) ||
      !canKeepCopy(Ctx, *Taken->Statement, Pointer) ||
      (CopyBack && !isa<Expr>(Launch->Statement)))
    return Ctx.patch().invalidate();
  const std::string Name = Text.copyName(*Taken->Statement);
  Patch Edits = Taken->add(Ctx, "const auto " + Name + " = " + Copy + ";")
                    .add(replaceReceiver(Ctx, Pointer, Name));
  if (CopyBack)
    Edits.add(Launch->add(Ctx, "", Text.spell("copy_back", Name) + ";"));
  return Edits;
}

/// Whether the use is one that rows without gaps would suit.
static bool wantsRows(FixContext &Ctx, const UsedTensor &Used) {
  const Facts Given = Ctx.Rules.factsAt(*Used.In, Used.Use->Path);
  return llvm::none_of(rules::stridesPassed(*Used.Use),
                       [&](const Int *Stride) {
                         return Used.tensor().descendsFrom(*Stride->Of);
                       }) &&
         llvm::none_of(Used.Use->Operands, [&](const MemoryUse::Operand &Peer) {
           const Tensor *Other = Peer.Address->Region->Of;
           return Other &&
                  Given.prove(implies(Peer.Guard, Other->ChannelsLast));
         });
}

/// A staged copy is one that is written to, and copied back.
static Fix copyAtUses(FixContext &Ctx, ArrayRef<UsedTensor> Uses,
                      ArrayRef<const Tensor *> Followers, bool Staged) {
  Fix New{Staged ? FixKind::CopyBack : FixKind::CopyDense,
          rules::tensorName(Uses[0].region()), Ctx.patch()};
  for (const UsedTensor &Each : Uses)
    if (const ir::Variable *Copy =
            Staged ? nullptr : copyInScope(Ctx.Rules, Each)) {
      New.Kind = FixKind::UseCopy;
      New.Subject = Copy->Name.str();
      New.Edits.add(
          replaceReceiver(Ctx, Ctx.syntax(*Each.region().Site), Copy->Name));
    } else {
      New.Edits.add(copyFor(Ctx, Each, Staged));
    }
  for (const Tensor *Each : Followers)
    New.Edits.add(allocateDense(Ctx, *Each).Edits);
  return New;
}

/// For a view that is only read, where a variable takes it.
static Fix copyAtView(const FixContext &Ctx, const UsedTensor &Used) {
  const Tensor &View = Used.tensor();
  const Expr &Site = Ctx.syntax(*View.Site);
  const Stmt *Whole = &Site;
  while (
      isa_and_nonnull<ExprWithCleanups, CXXBindTemporaryExpr, ImplicitCastExpr>(
          Ctx.Code.parentOf(Whole)))
    Whole = Ctx.Code.parentOf(Whole);
  const ValueDecl *Variable = Ctx.Code.initialisedBy(cast<Expr>(Whole));
  if (!Variable || !Ctx.tensorType(Site.getType()) ||
      Ctx.Code.usesOf(*Variable).size() != 1)
    return {FixKind::CopyDense, rules::tensorName(Used.region()), Ctx.patch()};
  return {FixKind::CopyDense, Variable->getNameAsString(),
          allocateDense(Ctx, View).Edits};
}

/// A new check must not refuse what callers allocate, so that becomes dense.
static void spareCallers(FixContext &Ctx, Fix &New,
                         ArrayRef<UsedTensor> InCallers) {
  if (New.Kind != FixKind::CheckDense || !New.Edits)
    return;
  for (const UsedTensor &Each : InCallers)
    if (const Tensor &Passed = Each.tensor();
        Passed.How == How::Like && !Passed.Computed && wantsRows(Ctx, Each))
      if (const Fix Dense = allocateDense(Ctx, Passed); Dense.Edits)
        New.Edits.add(Dense.Edits);
}

static Fix fixLayout(FixContext &Ctx, ArrayRef<UsedTensor> Uses,
                     ArrayRef<const Tensor *> Followers,
                     const rules::Mismatch &Found) {
  const Tensor &Subject = Uses[0].tensor();
  if (Found.NeedsFewerDimensions)
    return checkRank(Ctx, Uses, Found);
  if (std::optional<Fix> Borrowed = fixBorrowedStrides(Ctx, Uses))
    return std::move(*Borrowed);
  const bool OnlyRead = llvm::all_of(Uses, [](const UsedTensor &Each) {
    return Each.Operand->Does == Access::Read;
  });
  const bool WantsRows = llvm::all_of(
      Uses, [&](const UsedTensor &Each) { return wantsRows(Ctx, Each); });
  // A conversion may be the caller's own tensor, whose copy would lose writes.
  if (WantsRows && (Subject.How == How::Like || Subject.How == How::Fresh) &&
      (OnlyRead || !Subject.IsCopy))
    if (Fix New = allocateDense(Ctx, Subject); New.Edits)
      return New;

  const bool Staged =
      !OnlyRead && Subject.breakingView() && Subject.How != How::Restride;
  if (WantsRows && (OnlyRead || Staged)) {
    Fix New = copyAtUses(Ctx, Uses, Followers, Staged);
    if (!New.Edits && Subject.breakingView() && isWrittenMeanwhile(Uses[0]))
      return New;
    if (!New.Edits && OnlyRead && Subject.isView() && Subject.breakingView())
      return copyAtView(Ctx, Uses[0]);
    // A check of a view that is never dense would only ever fail.
    if (New.Edits || Staged)
      return New;
  }
  if (llvm::any_of(Uses[0].Use->Operands, [&](const MemoryUse::Operand &Peer) {
        const Tensor *Other = Peer.Address->Region->Of;
        return Other && Uses[0].Use->Path.decides(Other->ChannelsLast) == true;
      }))
    return checkChannelsLast(Ctx, Uses);
  // To demand density would refuse the views whose strides are passed.
  if (Fix New = checkStrides(Ctx, Uses, Found);
      New.Edits ||
      (Found.SomeStridePassed && Subject.Type->DenseRowsByConvention))
    return New;
  // Windows and broadcasts are never dense, so a check would only ever fail.
  if (Subject.How == How::Restride)
    return {FixKind::CopyDense, rules::tensorName(Uses[0].region())};
  return checkDense(Ctx, Uses);
}

Fix fixFor(FixContext &Ctx, const rules::LayoutMismatch &Found) {
  Fix New = fixLayout(Ctx, Found.Uses, Found.Followers, Found.First);
  if (Found.HasUnlikePeer && New.Kind != FixKind::CheckSameLayout)
    return {FixKind::CheckSameLayout,
            rules::tensorName(Found.Uses[0].region())};
  spareCallers(Ctx, New, Found.InCallers);
  return New;
}

} // namespace cuda_tidy::fix
