#include "rules/view/Copies.h"

#include "rules/view/Names.h"

using namespace clang;

namespace cuda_tidy::rules {

using Access = MemoryUse::Access;
using How = Tensor::Made;

static std::string stridedExample(const std::string &Name) {
  return "any strided '" + Name + "'";
}

std::optional<Finding> judgeDiscard(RuleContext &Ctx, const Run &In,
                                    const analysis::TensorEvent &Discard) {
  const Tensor &Copy = *Discard.Subject;
  const std::string Name = Ctx.Text.operand(*Copy.Receiver);
  return Finding{Problem::CopyDiscarded,
                 Ctx.placeOf(*Copy.Site),
                 {Name},
                 stridedExample(Name),
                 {},
                 CopyDiscarded{&In, &Copy}};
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

static bool isLost(RuleContext &Ctx, const UsedTensor &Used,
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
    return Ctx.Terms.all(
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
  return mayBeStrided(Ctx, In, Used.Use->Known, Missed, Original);
}

static std::optional<Finding> judgeStrides(const UsedTensor &Used,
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
  New.Facts = StridesOfOriginal{Used, Strides};
  return New;
}

std::optional<Finding> judgeCopyUse(RuleContext &Ctx, const UsedTensor &Used) {
  const Tensor &Copy = Used.tensor().base();
  const Tensor *Original = standsInFor(Used);
  if (!Original || !mayBeStrided(Ctx, *Used.In, Used.Use->Known,
                                 Used.Operand->Guard, *Original))
    return std::nullopt;
  const std::string Name = Copy.How == How::DenseCopy
                               ? Ctx.Text.operand(*Copy.Receiver)
                               : tensorName(Ctx, Used.region());
  Finding New{Problem::WritesLost,
              Ctx.placeOf(*Used.region().Site),
              {Name},
              Copy.How == How::DenseCopy ? stridedExample(Name)
                                         : "any strided output"};
  if (Ctx.placeOf(*Copy.Site) != New.Place)
    New.Notes.push_back({Ctx.placeOf(*Copy.Site), Evidence::CopyMade});

  if (Used.Operand->Stores && isLost(Ctx, Used, *Original)) {
    New.Facts = WritesLost{Used, Original};
    return New;
  }
  if (Used.Operand->Dangles) {
    New.Is = Problem::CopyDangles;
    New.Facts = CopyDangles{Used};
    if (Used.Use->At)
      New.Notes.push_back({Ctx.placeOf(*Used.Use->At), Evidence::DenseUse});
    return New;
  }
  if (Used.tensor().How != How::DenseCopy ||
      Used.Operand->Does == Access::FirstElement)
    return std::nullopt;
  return judgeStrides(Used, std::move(New));
}

} // namespace cuda_tidy::rules
