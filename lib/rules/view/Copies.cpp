#include "rules/view/Copies.h"

#include "rules/view/PassedStrides.h"

using namespace llvm;

namespace cuda_tidy::rules {

using Access = MemoryUse::Access;
using How = Tensor::Derivation;

Finding judgeDiscard(const FunctionTrace &In,
                     const domain::TensorEvent &Discard) {
  const Tensor &Copy = *Discard.Subject;
  return {ViewProblem::CopyDiscarded, Copy.Site->place(),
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
    if (const domain::Buffer &Other = *Each.Address->Region;
        Other.Site == Used.region().Site && Other.Of &&
        Other.Of != &Used.tensor() &&
        Facts().prove(implies(Used.Operand->Guard, !Other.Of->Dense)) &&
        !Other.Of->Dense.isTrue())
      return Other.Of;
  return nullptr;
}

/// As an output is, where a caller may leave it out.
static bool isAllocatedOtherwise(const UsedTensor &Used) {
  return any_of(Used.Use->Operands, [&](const MemoryUse::Operand &Each) {
    const domain::Buffer &Other = *Each.Address->Region;
    return Other.Site == Used.region().Site && Other.Of &&
           (Other.Of->How == How::Fresh || Other.Of->How == How::Like) &&
           !Other.Of->Computed;
  });
}

/// Host code copies a column or the like, and then both reads and writes that
/// copy. It is never the original, so the author cannot have meant that.
static bool isWorkingCopy(const UsedTensor &Used, const Tensor &Original) {
  return Used.Use->By == MemoryUse::Kind::HostLoop && Original.breakingView() &&
         any_of(Used.In->MemoryUses, [&](const MemoryUse &Other) {
           return any_of(Other.Operands, [&](const MemoryUse::Operand &Each) {
             return Each.Address->Region->Of == &Used.tensor() && !Each.Stores;
           });
         });
}

/// Whether what a use writes to a stand-in may never reach the original.
static bool losesWrites(RuleContext &Ctx, const UsedTensor &Used,
                        const Tensor &Original) {
  const FunctionTrace &In = *Used.In;
  const Tensor &Written = Used.tensor().base();
  // Nobody misses a write to a local tensor that is never handed on.
  const Tensor &Owner = Original.base();
  const auto IsHandedOver = [&](const domain::TensorEvent &Each) {
    return Each.Subject->descendsFrom(Owner) &&
           !Each.Subject->descendsFrom(Written);
  };
  if (!In.Exit || (Owner.How != How::Input && Owner.How != How::Unknown &&
                   none_of(In.Handovers, IsHandedOver)))
    return false;
  const auto Since = [&](PathCondition Later) {
    return In.terms().all(
        Later.facts(PathCondition::common(Later, Used.Use->Path)));
  };
  Condition Missed = Used.Operand->Guard && Since(*In.Exit);
  // A parameter that is made to name the copy leaves the caller's other handles
  // as they were. So does returning the copy of an output that was given.
  using Exit = domain::TensorEvent::Exit;
  const auto Reaches = [&](const domain::TensorEvent &Each) {
    return Written.How != How::DenseCopy || Each.Leaves == Exit::None ||
           (Each.Leaves == Exit::AsResult && !isAllocatedOtherwise(Used));
  };
  for (const domain::TensorEvent &Each : In.Handovers)
    if (Each.Order > Used.Use->Order && Each.Subject->descendsFrom(Written) &&
        Reaches(Each))
      Missed = Missed && !Since(Each.Path);
  // What a later kernel reads may be a step on the way to another result.
  for (const MemoryUse &Later : In.MemoryUses)
    for (const MemoryUse::Operand &Each : Later.Operands)
      if (const Tensor *Read = Each.Address->Region->Of;
          Read && Later.Order > Used.Use->Order && &Read->base() == &Written &&
          Each.Does != Access::Written)
        Missed = Missed && !Since(Later.Path);
  return mayBeStrided(Ctx, In, Used.Use->Path, Missed, Original);
}

static std::optional<Finding> judgeStrides(const UsedTensor &Used,
                                           Finding New) {
  const Tensor &Copy = Used.tensor();
  const auto IsOriginal = [&](const Tensor *Each) {
    return Each == Copy.Parent;
  };
  SmallVector<const Int *> Strides = stridesPassed(*Used.Use);
  const bool OwnPassed =
      any_of(Strides, [&](const Int *Each) { return Each->Of == &Copy; });
  erase_if(Strides, [&](const Int *Each) { return !IsOriginal(Each->Of); });
  if (Strides.empty() || OwnPassed ||
      any_of(Used.Use->Operands, [&](const MemoryUse::Operand &Each) {
        const Tensor *Other = Each.Address->Region->Of;
        return Other && (IsOriginal(Other) || (Other->How == How::Like &&
                                               IsOriginal(Other->Parent)));
      }))
    return std::nullopt;

  New.Is = ViewProblem::StridesOfOriginal;
  New.Facts = StridesOfOriginal{{Used}, Strides};
  return New;
}

std::optional<Finding> judgeCopyUse(RuleContext &Ctx, const UsedTensor &Used) {
  const Tensor &Copy = Used.tensor().base();
  const Tensor *Original = standsInFor(Used);
  if (!Original || !mayBeStrided(Ctx, *Used.In, Used.Use->Path,
                                 Used.Operand->Guard, *Original))
    return std::nullopt;
  Finding New{ViewProblem::WritesLost, Used.region().Site->place()};
  if (Copy.Site->place() != New.At)
    New.Notes.push_back({Copy.Site->place(), ViewStep::StandInCreated});

  if (Used.Operand->Stores && !isWorkingCopy(Used, *Original) &&
      losesWrites(Ctx, Used, *Original)) {
    New.Facts = WritesLost{{Used}, Original};
    return New;
  }
  if (Used.Operand->Dangles) {
    New.Is = ViewProblem::CopyDangles;
    New.Facts = CopyDangles{{Used}};
    if (Used.Use->At)
      New.Notes.push_back({Used.Use->At->place(), ViewStep::PointerUsed});
    return New;
  }
  if (Used.tensor().How != How::DenseCopy ||
      Used.Operand->Does == Access::FirstElement)
    return std::nullopt;
  return judgeStrides(Used, std::move(New));
}

} // namespace cuda_tidy::rules
