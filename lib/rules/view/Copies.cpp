#include "rules/view/Copies.h"

#include "rules/Guard.h"
#include "rules/view/Remedies.h"
#include "rules/view/TensorText.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/SmallSet.h"

using namespace clang;

namespace cuda_tidy::rules {

using Access = MemoryUse::Access;
using How = Tensor::Made;

static std::string stridedExample(const std::string &Name) {
  return "any strided '" + Name + "'";
}

std::optional<Finding> judgeDiscard(Judge &Court, const Run &In,
                                    const analysis::TensorEvent &Discard) {
  const Tensor &Copy = *Discard.Subject;
  const TensorText Text(Court, *Copy.Type, *Copy.Receiver);
  const bool OnlyRead = llvm::all_of(In.MemoryUses, [&](const MemoryUse &Use) {
    return llvm::all_of(Use.Operands, [&](const MemoryUse::Operand &Each) {
      const Tensor *Used = Each.Address->Region->Of;
      return !Used || &Used->base() != &Copy.Parent->base() ||
             (Each.Does <= Access::Read && !Each.Stores);
    });
  });
  const Expr *Original = Copy.Receiver->IgnoreImpCasts();
  const VarDecl *Variable = analysis::variableOf(Original);
  Remedy Fix = checkSource(Court, Copy);
  if (OnlyRead && Variable && !Original->getType().isConstQualified() &&
      !Variable->getType()->isReferenceType() &&
      !Original->getType()->isPointerType())
    Fix = {Mend::KeepResult,
           {Text.name()},
           Court.patch().surround(*Copy.Site, Text.name() + " = ", "")};
  return Finding{Problem::CopyDiscarded,
                 Court.placeOf(*Copy.Site),
                 {Text.name()},
                 stridedExample(Text.name()),
                 {},
                 std::move(Fix)};
}

/// Gives a copy an owner that lives until the use is over.
static fix::Patch keepAlive(const Judge &Court, const UsedTensor &Used,
                            const Tensor &Copy) {
  const analysis::Buffer &Region = Used.region();
  const Expr *Call = Used.Use->By == MemoryUse::Kind::Kept
                         ? nullptr
                         : callIn(*Region.Where, *Used.Use);
  const std::optional<Anchor> Taken = Anchor::of(Court, *Region.Site);
  if (!Call || !Taken || !Taken->OnlyIf.empty() || !Taken->InBlock ||
      Copy.Where != Region.Where)
    return Court.patch().spoil();
  // The statement that takes the pointer, in the innermost block around the
  // use.
  const analysis::Program &Code = Court.Seen.Code;
  const Stmt *Outer = Taken->Statement;
  while (Outer && !(isa_and_nonnull<CompoundStmt>(Code.parentOf(Outer)) &&
                    Code.encloses(Code.parentOf(Outer), Call)))
    Outer = Code.parentOf(Outer);
  if (!Outer)
    return Court.patch().spoil();

  const std::string Name =
      TensorText(Court, *Copy.Type, *Copy.Receiver).copyName();
  const std::string Owner = Court.Text.text(*Region.Receiver);
  if (Outer == Taken->Statement)
    return Taken->add(Court, "const auto " + Name + " = " + Owner + ";")
        .add(replaceReceiver(Court, *Region.Site, Name));
  const std::string Type =
      analysis::contractName(*Copy.Site->getType()->getAsRecordDecl());
  fix::Patch Edits =
      Anchor{Outer}.add(Court, "std::vector<" + Type + "> " + Name + ";");
  Edits.add(Taken->add(Court, Name + ".push_back(" + Owner + ");"));
  if (!analysis::variableOf(Region.Receiver))
    Edits.add(replaceReceiver(Court, *Region.Site, Name + ".back()"));
  return Edits.include("<vector>", Outer->getBeginLoc());
}

/// The tensor that a written one stands in for: the source of a dense copy, or
/// the other side of "out.is_contiguous() ? out : empty(...)".
static const Tensor *standsInFor(const UsedTensor &Used) {
  const Tensor &Written = Used.tensor().base();
  if (Written.How == How::DenseCopy)
    return Written.Parent;
  if (Written.How != How::Fresh && Written.How != How::Like)
    return nullptr;
  for (const MemoryUse::Operand &Each : Used.Use->Operands)
    if (const analysis::Buffer &Other = *Each.Address->Region;
        Other.Site == Used.region().Site && Other.Of &&
        Other.Of != &Used.tensor() &&
        Facts().prove(implies(Used.Operand->Guard, !Other.Of->Dense)) &&
        !Other.Of->Dense.isTrue())
      return Other.Of;
  return nullptr;
}

static bool isLost(Judge &Court, const UsedTensor &Used,
                   const Tensor &Original) {
  const Run &In = *Used.In;
  const Tensor &Written = Used.tensor().base();
  // A temporary's own copy is of no interest to anyone else.
  const Tensor &Owner = Original.base();
  const auto IsHandedOver = [&](const analysis::TensorEvent &Each) {
    return Each.Subject->descendsFrom(Owner) &&
           !Each.Subject->descendsFrom(Written);
  };
  if (!In.Exit || (Owner.How != How::Input && Owner.How != How::Lost &&
                   llvm::none_of(In.Handovers, IsHandedOver)))
    return false;
  const auto Since = [&](analysis::Path Later) {
    return Court.Terms.all(
        Later.facts(analysis::Path::common(Later, Used.Use->Known)));
  };
  Condition Missed = Used.Operand->Guard && Since(*In.Exit);
  for (const analysis::TensorEvent &Each : In.Handovers)
    if (Each.Order > Used.Use->Order && Each.Subject->descendsFrom(Written))
      Missed = Missed && !Since(Each.Known);
  // What a later kernel reads may be a step on the way to another result.
  for (const MemoryUse &Later : In.MemoryUses)
    for (const MemoryUse::Operand &Each : Later.Operands)
      if (const Tensor *Read = Each.Address->Region->Of;
          Read && Later.Order > Used.Use->Order && &Read->base() == &Written &&
          Each.Does != Access::Written)
        Missed = Missed && !Since(Later.Known);
  return mayBeStrided(Court, In, Used.Use->Known, Missed, Original);
}

static Remedy copyBack(const Judge &Court, const UsedTensor &Used,
                       const Tensor &Original) {
  const Tensor &Written = Used.tensor().base();
  const ValueDecl *Staged = variableHolding(Court, *Used.Use, Written);
  const Expr *Call = callIn(*Used.region().Where, *Used.Use);
  const std::optional<Anchor> Launch =
      Call ? Anchor::of(Court, *Call) : std::nullopt;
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
      Launch->sees(Court, *Named) && Original.How != How::Like) {
    const TensorText Text(Court, *Original.Type, *Named);
    if (const std::string Back =
            Text.spell("copy_back", Staged->getNameAsString());
        !Back.empty())
      return {
          Mend::CopyBack,
          {Text.name()},
          Launch->add(Court, "",
                      "if (!" + Text.spell("is_dense") + ") " + Back + ";")};
  }
  if (Written.How == How::DenseCopy)
    return checkSource(Court, Written);
  return {Mend::CopyBack, {"the original"}, Court.patch()};
}

static std::optional<Finding> judgeStrides(Judge &Court, const UsedTensor &Used,
                                           Finding New) {
  const Tensor &Copy = Used.tensor();
  const auto IsOriginal = [&](const Tensor *Each) {
    return Each == Copy.Parent;
  };
  SmallVector<const Int *> Strides = stridesPassed(*Used.Use);
  const bool OwnPassed =
      llvm::any_of(Strides, [&](const Int *Each) { return Each->Of == &Copy; });
  llvm::erase_if(Strides,
                 [&](const Int *Each) { return !IsOriginal(Each->Of); });
  if (Strides.empty() || OwnPassed ||
      llvm::any_of(Used.Use->Operands, [&](const MemoryUse::Operand &Each) {
        const Tensor *Other = Each.Address->Region->Of;
        return Other && (IsOriginal(Other) || (Other->How == How::Like &&
                                               IsOriginal(Other->Parent)));
      }))
    return std::nullopt;

  New.Is = Problem::StridesOfOriginal;
  New.Fix = checkSource(Court, Copy);
  const ValueDecl *Variable = variableHolding(Court, *Used.Use, Copy);
  llvm::SmallSet<int64_t, 4> Dimensions;
  fix::Patch FromCopy = Court.patch();
  for (const Int *Each : Strides) {
    Dimensions.insert(Each->Dimension.value_or(0));
    if (Variable && Each->Source &&
        Court.Text.isBefore(Variable->getLocation(),
                            Each->Source->getBeginLoc()))
      FromCopy.add(replaceReceiver(Court, *Each->Source, Variable->getName()));
    else
      FromCopy.spoil();
  }
  if (FromCopy)
    New.Fix = {Mend::UseCopy, {Variable->getNameAsString()}, FromCopy};
  else if (Used.region().Receiver->IgnoreImplicit() == Copy.Site &&
           Used.Use->Known.valueOf(Copy.Rank) == Integer(Dimensions.size()))
    New.Fix = {
        Mend::DropCopy, New.Details,
        Court.patch().replace(*Copy.Site, Court.Text.operand(*Copy.Receiver))};
  return New;
}

std::optional<Finding> judgeCopyUse(Judge &Court, const UsedTensor &Used) {
  const Tensor &Copy = Used.tensor().base();
  const Tensor *Original = standsInFor(Used);
  if (!Original || !mayBeStrided(Court, *Used.In, Used.Use->Known,
                                 Used.Operand->Guard, *Original))
    return std::nullopt;
  const std::string Name =
      Copy.How == How::DenseCopy
          ? TensorText(Court, *Copy.Type, *Copy.Receiver).name()
          : TensorText(Court, Used.region()).name();
  Finding New{Problem::WritesLost,
              Court.placeOf(*Used.region().Site),
              {Name},
              Copy.How == How::DenseCopy ? stridedExample(Name)
                                         : "any strided output"};
  if (Court.placeOf(*Copy.Site) != New.Place)
    New.Notes.push_back({Court.placeOf(*Copy.Site), Evidence::CopyMade});

  if (Used.Operand->Stores && isLost(Court, Used, *Original)) {
    New.Fix = copyBack(Court, Used, *Original);
    return New;
  }
  if (Used.Operand->Dangles) {
    New.Is = Problem::CopyDangles;
    const bool Reads =
        Used.Operand->Does <= Access::Read && !Used.Operand->Stores;
    New.Fix = {Mend::KeepCopy,
               {},
               Reads ? keepAlive(Court, Used, Copy) : Court.patch(),
               true};
    if (!New.Fix.Edits)
      New.Fix = checkSource(Court, Copy);
    if (Used.Use->At)
      New.Notes.push_back({Court.placeOf(*Used.Use->At), Evidence::DenseUse});
    return New;
  }
  if (Used.tensor().How != How::DenseCopy ||
      Used.Operand->Does == Access::FirstElement)
    return std::nullopt;
  return judgeStrides(Court, Used, std::move(New));
}

} // namespace cuda_tidy::rules
