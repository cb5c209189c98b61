#include "rules/view/Remedies.h"

#include "rules/Guard.h"
#include "rules/view/Borrowing.h"
#include "rules/view/TensorText.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::rules {

using Access = MemoryUse::Access;
using How = Tensor::Made;

fix::Patch replaceReceiver(const Judge &Court, const Expr &Site,
                           StringRef With) {
  const auto *Call = dyn_cast<CallExpr>(&Site);
  const auto *Member = dyn_cast<MemberExpr>(
      Call ? Call->getCallee()->IgnoreParenImpCasts() : &Site);
  if (!Member || With.empty())
    return Court.patch().spoil();
  return Court.patch().replace(
      {Member->getBase()->getBeginLoc(), Member->getOperatorLoc()},
      (With + ".").str());
}

static const ValueDecl *findVariable(
    const Judge &Court, const MemoryUse &Use,
    llvm::function_ref<bool(const analysis::Named &, const Tensor &)> Wanted) {
  for (const analysis::Named &Each : Use.Scope) {
    bool Found = false;
    forEachAlternative(Each.Holds, Court.Terms.truth(true),
                       [&](const analysis::Value *One, Condition) {
                         const auto *Held =
                             dyn_cast<analysis::TensorValue>(One);
                         Found |=
                             Held && !Each.Field && Wanted(Each, *Held->Layout);
                       });
    if (Found && Court.Seen.Libraries.tensorType(
                     Each.Variable->getType().getNonReferenceType()))
      return Each.Variable;
  }
  return nullptr;
}

const ValueDecl *variableHolding(const Judge &Court, const MemoryUse &Use,
                                 const Tensor &Subject) {
  return findVariable(
      Court, Use, [&](const analysis::Named &Each, const Tensor &Held) {
        return &Held == &Subject && &Each.Where->outsideLambdas() ==
                                        &Subject.Where->outsideLambdas();
      });
}

const ValueDecl *copyInScope(const Judge &Court, const UsedTensor &Used) {
  const analysis::Buffer &Region = Used.region();
  return findVariable(
      Court, *Used.Use, [&](const analysis::Named &Each, const Tensor &Held) {
        return Held.How == How::DenseCopy && Held.Parent == Region.Of &&
               Held.Dense.isTrue() && isa<analysis::TensorValue>(Each.Holds) &&
               &Each.Where->outsideLambdas() ==
                   &Region.Where->outsideLambdas() &&
               Court.Text.isBefore(Each.Variable->getLocation(),
                                   Region.Site->getBeginLoc());
      });
}

Remedy allocateDense(const Judge &Court, const Tensor &New) {
  Remedy Fix{Mend::AllocateDense, {}, Court.patch()};
  const auto *Call = dyn_cast<CallExpr>(New.Site);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  const StringRef Format = New.Type->spelling("dense_format");
  const std::optional<unsigned> Position =
      Callee && !Format.empty() && New.How == How::Like
          ? Court.Seen.Libraries.Known.findParameter(
                "memory_format", analysis::parameterNames(*Callee))
          : std::nullopt;
  if (!Position) {
    const auto [Before, After] = New.Type->spelling("dense_copy").split("{0.}");
    const bool Bare =
        Court.Text.operand(*New.Site) == Court.Text.text(*New.Site);
    if (Before.empty() && !After.empty())
      Fix.Edits.surround(*New.Site, Bare ? "" : "(",
                         ((Bare ? "." : ").") + After).str());
    return Fix;
  }
  if (!Call->getArg(*Position)->isDefaultArgument()) {
    Fix.Edits.replace(*Call->getArg(*Position), Format);
    return Fix;
  }
  std::string Added;
  for (unsigned At = 0; At <= *Position; ++At)
    if (Call->getArg(At)->isDefaultArgument())
      Added += (At == 0 ? "" : ", ") + (At == *Position ? Format.str() : "{}");
  Fix.Edits.insert(Call->getRParenLoc(), Added);
  return Fix;
}

Remedy checkSource(const Judge &Court, const Tensor &Copy) {
  const Tensor &Source = *Copy.Parent;
  // A tensor that is made here is mended where it is made.
  if (Source.How == How::Like && !Source.Computed)
    return allocateDense(Court, Source);
  const TensorText Text(Court, *Copy.Type, *Copy.Receiver);
  return {Mend::CheckDense, {Text.name()}, Text.requireDense(*Copy.Site)};
}

/// The statement of the pointer's own function that ends when the use is over.
static std::optional<Anchor> statementOfUse(const Judge &Court,
                                            const UsedTensor &Used) {
  const Expr *Call = callIn(*Used.region().Where, *Used.Use);
  return Call ? Anchor::of(Court, *Call) : std::nullopt;
}

/// Gives one use a dense copy that lives until the use is over.
static fix::Patch copyFor(const Judge &Court, const UsedTensor &Used,
                          bool CopyBack) {
  const analysis::Buffer &Region = Used.region();
  const TensorText Text(Court, Region);
  const std::string Copy = Text.spell("dense_copy");
  const Expr *Call = callIn(*Region.Where, *Used.Use);
  if (Used.Use->By == MemoryUse::Kind::Kept || !Call || Copy.empty())
    return Court.patch().spoil();
  if (!CopyBack && Court.Seen.Code.encloses(Call, Region.Site) &&
      Court.Seen.Code.functionOf(Call) ==
          Court.Seen.Code.functionOf(Region.Site))
    return replaceReceiver(Court, *Region.Site, Copy);

  const std::optional<Anchor> Taken = Anchor::of(Court, *Region.Site);
  const std::optional<Anchor> Launch = statementOfUse(Court, Used);
  if (!Taken || !Launch || !Taken->OnlyIf.empty() ||
      !Taken->sees(Court, *Region.Receiver))
    return Court.patch().spoil();
  // The copy is declared beside the pointer, so the use has to be in that
  // block.
  const Stmt *Block = Court.Seen.Code.parentOf(Taken->Statement);
  if (!Court.Seen.Code.encloses(Block, Launch->Statement) ||
      !isa<CompoundStmt>(Block) || (CopyBack && !isa<Expr>(Launch->Statement)))
    return Court.patch().spoil();
  const std::string Name = Text.copyName();
  fix::Patch Edits =
      Taken->add(Court, "const auto " + Name + " = " + Copy + ";")
          .add(replaceReceiver(Court, *Region.Site, Name));
  if (CopyBack)
    Edits.add(Launch->add(Court, "", Text.spell("copy_back", Name) + ";"));
  return Edits;
}

/// A copy changes the order of one tensor only, which matters to a kernel that
/// was walking several alike, or one in place.
static bool peersAreDense(Judge &Court, const UsedTensor &Used) {
  const Facts Known = Court.factsAt(*Used.In, Used.Use->Known);
  return llvm::all_of(Used.Use->Operands, [&](const MemoryUse::Operand &Each) {
    const Tensor *Other = Each.Address->Region->Of;
    return !Other || (Other == &Used.tensor() && Each.Does == Access::Read) ||
           Each.Does == Access::FirstElement || Known.prove(Other->Dense);
  });
}

/// Whether the use is one that rows without gaps would suit.
static bool wantsRows(Judge &Court, const UsedTensor &Used) {
  const Facts Known = Court.factsAt(*Used.In, Used.Use->Known);
  return llvm::none_of(stridesPassed(*Used.Use),
                       [&](const Int *Stride) {
                         return Used.tensor().descendsFrom(*Stride->Of);
                       }) &&
         llvm::none_of(Used.Use->Operands, [&](const MemoryUse::Operand &Peer) {
           const Tensor *Other = Peer.Address->Region->Of;
           return Other &&
                  Known.prove(implies(Peer.Guard, Other->ChannelsLast));
         });
}

static std::string nameOf(const Judge &Court, const UsedTensor &Used) {
  return TensorText(Court, Used.region()).name();
}

/// A staged copy is one that is written to, and copied back.
static Remedy copyAtUses(Judge &Court, ArrayRef<UsedTensor> Uses,
                         ArrayRef<const Tensor *> Followers, bool Staged) {
  Remedy Fix{Staged ? Mend::CopyBack : Mend::CopyDense,
             {nameOf(Court, Uses[0])},
             Court.patch()};
  for (const UsedTensor &Each : Uses)
    if (const ValueDecl *Copy = Staged ? nullptr : copyInScope(Court, Each)) {
      Fix.Does = Mend::UseCopy;
      Fix.Details = {Copy->getNameAsString()};
      Fix.Edits.add(
          replaceReceiver(Court, *Each.region().Site, Copy->getName()));
    } else {
      Fix.Edits.add(copyFor(Court, Each, Staged));
    }
  for (const Tensor *Each : Followers)
    Fix.Edits.add(allocateDense(Court, *Each).Edits);
  Fix.Safe = !Staged && !breakingView(Uses[0].tensor()) &&
             llvm::all_of(Uses, [&](const UsedTensor &Each) {
               return Each.Use->By == MemoryUse::Kind::Kernel &&
                      peersAreDense(Court, Each);
             });
  return Fix;
}

/// For a view that is only read, where a variable takes it.
static Remedy copyAtView(const Judge &Court, const UsedTensor &Used) {
  const Tensor &View = Used.tensor();
  const Stmt *Whole = View.Site;
  while (
      isa_and_nonnull<ExprWithCleanups, CXXBindTemporaryExpr, ImplicitCastExpr>(
          Court.Seen.Code.parentOf(Whole)))
    Whole = Court.Seen.Code.parentOf(Whole);
  const ValueDecl *Variable = Court.Seen.Code.initialisedBy(cast<Expr>(Whole));
  if (!Variable || !Court.Seen.Libraries.tensorType(View.Site->getType()) ||
      Court.Seen.Code.usesOf(*Variable).size() != 1)
    return {Mend::CopyDense, {nameOf(Court, Used)}, Court.patch()};
  return {Mend::CopyDense,
          {Variable->getNameAsString()},
          allocateDense(Court, View).Edits};
}

/// The kernel was chosen for channels-last data, so that is what to demand.
static Remedy checkChannelsLast(const Judge &Court, ArrayRef<UsedTensor> Uses) {
  const TensorText Text(Court, Uses[0].region());
  const std::string Test = Text.spell("is_channels_last");
  Remedy Fix{Mend::CheckSameLayout, {Text.name()}, Court.patch()};
  for (const UsedTensor &Each : Uses)
    Fix.Edits.add(Test.empty() ? Court.patch().spoil()
                               : Text.require(*Each.region().Site, Test,
                                              "must be channels-last"));
  return Fix;
}

/// Demands only the strides that the kernel is not given.
static Remedy checkStrides(const Judge &Court, ArrayRef<UsedTensor> Uses,
                           const Mismatch &Found) {
  const TensorText Text(Court, Uses[0].region());
  const kb::TensorType &Type = *Uses[0].tensor().Type;
  const std::string Unit = Type.ByteStrides ? Text.spell("element_bytes") : "1";
  Remedy Fix{Mend::CheckStrides, {Text.name()}, Court.patch()};
  if (Found.Open.empty() || Text.dimension("stride", 0).empty() ||
      Text.dimension("size", 0).empty() || Unit.empty())
    return Fix;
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
      return Fix;
    // Nor is it with further dimensions.
    if (Passed == Found.Rank && Dimension + 1 < Found.Rank &&
        !Found.IsRankChecked)
      return Fix;
    if (Dimension + 1 == Found.Rank && !Found.IsRankChecked)
      Dimension = -1;
    Tests.push_back(Text.dimension("size", Dimension) + " <= 1 || " +
                    Text.dimension("stride", Dimension) + " == " + Packed);
  }
  const std::string Test =
      Tests.size() == 1 ? Tests[0] : "(" + llvm::join(Tests, ") && (") + ")";
  for (const UsedTensor &Each : Uses)
    Fix.Edits.add(Text.require(*Each.region().Site, Test,
                               "has strides that the kernel cannot follow"));
  return Fix;
}

/// One check serves all uses of a parameter that lie in one statement of its
/// function, such as a dispatch macro.
static fix::Patch checkOnce(const Judge &Court, ArrayRef<UsedTensor> Uses) {
  const analysis::Program &Code = Court.Seen.Code;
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
    return Court.patch();
  const Stmt *Top = Uses[0].region().Site;
  const Stmt *Body = cast<FunctionDecl>(Parameter->getDeclContext())->getBody();
  while (Top && Code.parentOf(Top) != Body)
    Top = Code.parentOf(Top);
  if (!isa_and_nonnull<Expr>(Top) ||
      !llvm::all_of(Uses, [&](const UsedTensor &Each) {
        return Code.encloses(Top, Each.region().Site);
      }))
    return Court.patch();
  return TensorText(Court, Uses[0].region()).requireDense(*cast<Expr>(Top));
}

static Remedy checkDense(const Judge &Court, ArrayRef<UsedTensor> Uses) {
  Remedy Fix{
      Mend::CheckDense, {nameOf(Court, Uses[0])}, checkOnce(Court, Uses)};
  if (Fix.Edits)
    return Fix;
  Fix.Edits = Court.patch();
  for (const UsedTensor &Each : Uses)
    Fix.Edits.add(
        TensorText(Court, Each.region()).requireDense(*Each.region().Site));
  return Fix;
}

void spareCallers(Judge &Court, Remedy &Fix, ArrayRef<UsedTensor> InCallers) {
  if (Fix.Does != Mend::CheckDense || !Fix.Edits)
    return;
  for (const UsedTensor &Each : InCallers)
    if (const Tensor &Passed = Each.tensor();
        Passed.How == How::Like && !Passed.Computed && wantsRows(Court, Each))
      if (const Remedy Dense = allocateDense(Court, Passed); Dense.Edits)
        Fix.Edits.add(Dense.Edits);
}

Remedy mendLayout(Judge &Court, ArrayRef<UsedTensor> Uses,
                  ArrayRef<const Tensor *> Followers, const Mismatch &Found) {
  const Tensor &Subject = Uses[0].tensor();
  if (std::optional<Remedy> Fix = mendBorrowedStrides(Court, Uses))
    return std::move(*Fix);
  const bool OnlyRead = llvm::all_of(Uses, [](const UsedTensor &Each) {
    return Each.Operand->Does == Access::Read;
  });
  const bool WantsRows = llvm::all_of(
      Uses, [&](const UsedTensor &Each) { return wantsRows(Court, Each); });
  if (WantsRows && (Subject.How == How::Like || Subject.How == How::Fresh))
    if (Remedy Fix = allocateDense(Court, Subject); Fix.Edits)
      return Fix;

  const bool Staged =
      !OnlyRead && breakingView(Subject) && Subject.How != How::Restride;
  if (WantsRows && (OnlyRead || Staged)) {
    Remedy Fix = copyAtUses(Court, Uses, Followers, Staged);
    if (!Fix.Edits && OnlyRead && Subject.isView() && breakingView(Subject))
      return copyAtView(Court, Uses[0]);
    // A check of a view that is never dense would only ever fail.
    if (Fix.Edits || Staged)
      return Fix;
  }
  if (llvm::any_of(Uses[0].Use->Operands, [&](const MemoryUse::Operand &Peer) {
        const Tensor *Other = Peer.Address->Region->Of;
        return Other && Uses[0].Use->Known.decides(Other->ChannelsLast) == true;
      }))
    return checkChannelsLast(Court, Uses);
  // To demand density would refuse the views whose strides are passed.
  if (Remedy Fix = checkStrides(Court, Uses, Found);
      Fix.Edits || (Found.SomeStridePassed && Subject.Type->ByteStrides))
    return Fix;
  return checkDense(Court, Uses);
}

} // namespace cuda_tidy::rules
