#include "fix/view/Layout.h"

#include "fix/Guard.h"
#include "fix/view/Borrowing.h"
#include "fix/view/TensorText.h"
#include "rules/view/Names.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

using Access = MemoryUse::Access;
using How = Tensor::Made;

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

Fix allocateDense(const FixContext &Ctx, const Tensor &Made) {
  Fix New{FixKind::AllocateDense, {}, Ctx.patch()};
  const auto *Call = dyn_cast<CallExpr>(Made.Site);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  const StringRef Format = Made.Type->spelling("dense_format");
  const std::optional<unsigned> Position =
      Callee && !Format.empty() && Made.How == How::Like
          ? Ctx.Libraries.Known.findParameter("memory_format",
                                              analysis::parameterNames(*Callee))
          : std::nullopt;
  if (!Position) {
    const auto [Before, After] =
        Made.Type->spelling("dense_copy").split("{0.}");
    const bool Bare = Ctx.Text.operand(*Made.Site) == Ctx.Text.text(*Made.Site);
    if (Before.empty() && !After.empty())
      New.Edits.surround(*Made.Site, Bare ? "" : "(",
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
  // A tensor that is made here is mended where it is made.
  if (Source.How == How::Like && !Source.Computed)
    return allocateDense(Ctx, Source);
  const TensorText Text(Ctx, *Copy.Type, *Copy.Receiver);
  return {FixKind::CheckDense, {Text.name()}, Text.requireDense(*Copy.Site)};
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
  const VarDecl *Variable = analysis::variableOf(Bare);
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

/// The statement of the pointer's own function that ends when the use is over.
static std::optional<Anchor> statementOfUse(const FixContext &Ctx,
                                            const UsedTensor &Used) {
  const Expr *Call = rules::callIn(*Used.region().Where, *Used.Use);
  return Call ? Anchor::of(Ctx, *Call) : std::nullopt;
}

/// Gives one use a dense copy that lives until the use is over.
static Patch copyFor(const FixContext &Ctx, const UsedTensor &Used,
                     bool CopyBack) {
  const analysis::Buffer &Region = Used.region();
  const TensorText Text(Ctx, Region);
  const std::string Copy = Text.spell("dense_copy");
  const Expr *Call = rules::callIn(*Region.Where, *Used.Use);
  if (Used.Use->By == MemoryUse::Kind::Kept || !Call || Copy.empty())
    return Ctx.patch().invalidate();
  if (!CopyBack && Ctx.Code.encloses(Call, Region.Site) &&
      Ctx.Code.functionOf(Call) == Ctx.Code.functionOf(Region.Site))
    return replaceReceiver(Ctx, *Region.Site, Copy);

  const std::optional<Anchor> Taken = Anchor::of(Ctx, *Region.Site);
  const std::optional<Anchor> Launch = statementOfUse(Ctx, Used);
  if (!Taken || !Launch || !Taken->OnlyIf.empty() ||
      !Taken->sees(Ctx, *Region.Receiver))
    return Ctx.patch().invalidate();
  // The copy is declared beside the pointer, so the use has to be in that
  // block.
  const Stmt *Block = Ctx.Code.parentOf(Taken->Statement);
  if (!Ctx.Code.encloses(Block, Launch->Statement) ||
      !isa<CompoundStmt>(Block) ||
      !canKeepCopy(Ctx, *Taken->Statement, *Region.Site) ||
      (CopyBack && !isa<Expr>(Launch->Statement)))
    return Ctx.patch().invalidate();
  const std::string Name = Text.copyName(*Taken->Statement);
  Patch Edits = Taken->add(Ctx, "const auto " + Name + " = " + Copy + ";")
                    .add(replaceReceiver(Ctx, *Region.Site, Name));
  if (CopyBack)
    Edits.add(Launch->add(Ctx, "", Text.spell("copy_back", Name) + ";"));
  return Edits;
}

/// Whether the use is one that rows without gaps would suit.
static bool wantsRows(FixContext &Ctx, const UsedTensor &Used) {
  const Facts Known = Ctx.Rules.factsAt(*Used.In, Used.Use->Known);
  return llvm::none_of(rules::stridesPassed(*Used.Use),
                       [&](const Int *Stride) {
                         return Used.tensor().descendsFrom(*Stride->Of);
                       }) &&
         llvm::none_of(Used.Use->Operands, [&](const MemoryUse::Operand &Peer) {
           const Tensor *Other = Peer.Address->Region->Of;
           return Other &&
                  Known.prove(implies(Peer.Guard, Other->ChannelsLast));
         });
}

static std::string nameOf(const FixContext &Ctx, const UsedTensor &Used) {
  return TensorText(Ctx, Used.region()).name();
}

/// A staged copy is one that is written to, and copied back.
static Fix copyAtUses(FixContext &Ctx, ArrayRef<UsedTensor> Uses,
                      ArrayRef<const Tensor *> Followers, bool Staged) {
  Fix New{Staged ? FixKind::CopyBack : FixKind::CopyDense,
          {nameOf(Ctx, Uses[0])},
          Ctx.patch()};
  for (const UsedTensor &Each : Uses)
    if (const ValueDecl *Copy =
            Staged ? nullptr : copyInScope(Ctx.Rules, Each)) {
      New.Kind = FixKind::UseCopy;
      New.Details = {Copy->getNameAsString()};
      New.Edits.add(replaceReceiver(Ctx, *Each.region().Site, Copy->getName()));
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
  const Stmt *Whole = View.Site;
  while (
      isa_and_nonnull<ExprWithCleanups, CXXBindTemporaryExpr, ImplicitCastExpr>(
          Ctx.Code.parentOf(Whole)))
    Whole = Ctx.Code.parentOf(Whole);
  const ValueDecl *Variable = Ctx.Code.initialisedBy(cast<Expr>(Whole));
  if (!Variable || !Ctx.Libraries.tensorType(View.Site->getType()) ||
      Ctx.Code.usesOf(*Variable).size() != 1)
    return {FixKind::CopyDense, {nameOf(Ctx, Used)}, Ctx.patch()};
  return {FixKind::CopyDense,
          {Variable->getNameAsString()},
          allocateDense(Ctx, View).Edits};
}

/// The kernel was chosen for channels-last data, so that is what to demand.
static Fix checkChannelsLast(const FixContext &Ctx, ArrayRef<UsedTensor> Uses) {
  const TensorText Text(Ctx, Uses[0].region());
  const std::string Test = Text.spell("is_channels_last");
  Fix New{FixKind::CheckSameLayout, {Text.name()}, Ctx.patch()};
  for (const UsedTensor &Each : Uses)
    New.Edits.add(Test.empty() ? Ctx.patch().invalidate()
                               : Text.require(*Each.region().Site, Test,
                                              "must be channels-last"));
  return New;
}

/// Demands only the strides that the kernel is not given.
static Fix checkStrides(const FixContext &Ctx, ArrayRef<UsedTensor> Uses,
                        const rules::Mismatch &Found) {
  const TensorText Text(Ctx, Uses[0].region());
  const kb::TensorType &Type = *Uses[0].tensor().Type;
  const std::string Unit = Type.ByteStrides ? Text.spell("element_bytes") : "1";
  Fix New{FixKind::CheckStrides, {Text.name()}, Ctx.patch()};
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
    // An element may be a block of values, and then a row is no such product.
    if (Passed + 1 >= Found.Rank && Dimension + 1 < Found.Rank &&
        Type.ByteStrides)
      return New;
    // Nor is it with further dimensions.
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
    New.Edits.add(Text.require(*Each.region().Site, Test,
                               "has strides that the kernel cannot follow"));
  return New;
}

/// One check serves all uses of a parameter that lie in one statement of its
/// function, such as a dispatch macro.
static Patch checkOnce(const FixContext &Ctx, ArrayRef<UsedTensor> Uses) {
  const analysis::Program &Code = Ctx.Code;
  const Tensor &Subject = Uses[0].tensor();
  const auto *Parameter = dyn_cast_or_null<ParmVarDecl>(
      analysis::variableOf(Uses[0].region().Receiver));
  const bool Unconditional = llvm::any_of(Uses, [&](const UsedTensor &Each) {
    return Each.Operand->Guard.isTrue() &&
           llvm::none_of(Each.Use->Known.facts(), [&](Condition Fact) {
             return shareSymbol(Fact->Mentions, Subject.Defined->Mentions) ||
                    shareSymbol(Fact->Mentions, Subject.Gapless->Mentions);
           });
  });
  if (!Parameter || Subject.How != How::Input || !Unconditional ||
      Uses.size() == 1)
    return Ctx.patch();
  const Stmt *Top = Uses[0].region().Site;
  const Stmt *Body = cast<FunctionDecl>(Parameter->getDeclContext())->getBody();
  while (Top && Code.parentOf(Top) != Body)
    Top = Code.parentOf(Top);
  if (!isa_and_nonnull<Expr>(Top) ||
      !llvm::all_of(Uses, [&](const UsedTensor &Each) {
        return Code.encloses(Top, Each.region().Site);
      }))
    return Ctx.patch();
  return TensorText(Ctx, Uses[0].region()).requireDense(*cast<Expr>(Top));
}

static Fix checkDense(const FixContext &Ctx, ArrayRef<UsedTensor> Uses) {
  Fix New{FixKind::CheckDense, {nameOf(Ctx, Uses[0])}, checkOnce(Ctx, Uses)};
  if (New.Edits)
    return New;
  New.Edits = Ctx.patch();
  for (const UsedTensor &Each : Uses)
    New.Edits.add(
        TensorText(Ctx, Each.region()).requireDense(*Each.region().Site));
  return New;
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

static Fix mendLayout(FixContext &Ctx, ArrayRef<UsedTensor> Uses,
                      ArrayRef<const Tensor *> Followers,
                      const rules::Mismatch &Found) {
  const Tensor &Subject = Uses[0].tensor();
  if (std::optional<Fix> Borrowed = mendBorrowedStrides(Ctx, Uses))
    return std::move(*Borrowed);
  const bool OnlyRead = llvm::all_of(Uses, [](const UsedTensor &Each) {
    return Each.Operand->Does == Access::Read;
  });
  const bool WantsRows = llvm::all_of(
      Uses, [&](const UsedTensor &Each) { return wantsRows(Ctx, Each); });
  if (WantsRows && (Subject.How == How::Like || Subject.How == How::Fresh))
    if (Fix New = allocateDense(Ctx, Subject); New.Edits)
      return New;

  const bool Staged =
      !OnlyRead && rules::breakingView(Subject) && Subject.How != How::Restride;
  if (WantsRows && (OnlyRead || Staged)) {
    Fix New = copyAtUses(Ctx, Uses, Followers, Staged);
    if (!New.Edits && OnlyRead && Subject.isView() &&
        rules::breakingView(Subject))
      return copyAtView(Ctx, Uses[0]);
    // A check of a view that is never dense would only ever fail.
    if (New.Edits || Staged)
      return New;
  }
  if (llvm::any_of(Uses[0].Use->Operands, [&](const MemoryUse::Operand &Peer) {
        const Tensor *Other = Peer.Address->Region->Of;
        return Other && Uses[0].Use->Known.decides(Other->ChannelsLast) == true;
      }))
    return checkChannelsLast(Ctx, Uses);
  // To demand density would refuse the views whose strides are passed.
  if (Fix New = checkStrides(Ctx, Uses, Found);
      New.Edits || (Found.SomeStridePassed && Subject.Type->ByteStrides))
    return New;
  return checkDense(Ctx, Uses);
}

Fix fixFor(FixContext &Ctx, const rules::LayoutMismatch &Found) {
  Fix New = mendLayout(Ctx, Found.Uses, Found.Followers, Found.First);
  spareCallers(Ctx, New, Found.InCallers);
  return New;
}

} // namespace cuda_tidy::fix
