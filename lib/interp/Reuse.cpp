#include "interp/Reuse.h"

#include "interp/Following.h"

using namespace llvm;

namespace cuda_tidy::interp {

/// Nothing unless all are numbers whose history is of no interest to a rule.
static std::optional<SmallVector<Term, 4>> plainNumbers(const Call &Use) {
  SmallVector<Term, 4> Numbers;
  for (const Argument &Given : Use.Arguments) {
    const auto *Number = dyn_cast<Int>(Given.Passed);
    if (!Number || Number->Traits)
      return std::nullopt;
    Numbers.push_back(Number->Number);
  }
  return Numbers;
}

static const Value *followConstant(Machine &Running, const Call &Use,
                                   ArrayRef<Term> Numbers) {
  ConstantCalls::key_type Asked{Use.Callee, {}};
  for (const Term Each : Numbers)
    Asked.second.push_back(*Each.constant());
  ConstantCalls &Earlier = Running.Shared.Constants;
  if (const auto Found = Earlier.find(Asked); Found != Earlier.end())
    return Running.Mem.integer(Running.Terms.number(Found->second),
                               *Use.At->Type, Use.At);
  const Value *Result = follow(Running, Use);
  if (const auto *Number = dyn_cast<Int>(Result);
      Number && Number->Number.constant() && !Number->Traits &&
      Running.Mem.Now.Reachable)
    Earlier[Asked] = *Number->Number.constant();
  return Result;
}

static void followProcedure(Machine &Running, const Call &Use,
                            SmallVector<Term, 4> Numbers) {
  Memory &Mem = Running.Mem;
  ReusableCall Asked{std::move(Numbers), Running.Active->Where->Depth,
                     Mem.Now.Path};
  for (const ReusableCall &Earlier : Running.Reused[Use.Callee])
    if (Earlier.Before == Asked.Before && Earlier.Depth == Asked.Depth &&
        Earlier.Arguments == Asked.Arguments) {
      Mem.Now.Path = Earlier.After;
      // Not the same values again: two allocations must not become one.
      for (const Object *Each : Earlier.Changed)
        Mem.Now.Contents.set(Each, Mem.unknown());
      return;
    }

  const Holdings Before = Mem.Now.Contents;
  const auto Dependencies = [&] {
    return std::pair(Mem.OutsideReads, Running.Trace.BlasCalls.size());
  };
  const auto DependenciesBefore = Dependencies();
  const unsigned StepsBefore = Running.Steps;
  follow(Running, Use);
  if (!Mem.Now.Reachable || Dependencies() != DependenciesBefore ||
      Running.Steps - StepsBefore < threshold::StepsWorthReusing)
    return;
  Asked.After = Mem.Now.Path;
  for (const auto &[Target, Contents] : Mem.Now.Contents)
    if (Contents != Before.lookup(Target))
      Asked.Changed.push_back(Target);
  Running.Reused[Use.Callee].push_back(std::move(Asked));
}

/// A count that a loop gathers is lost, but the same getter gives the same for
/// an object that has not changed.
static const Value *followGetter(Machine &Running, const Call &Use) {
  const Value *Result = follow(Running, Use);
  const auto *Count = dyn_cast<Int>(Result);
  const auto IsGathered = [&](const symbolic::Atom *Symbol) {
    return Symbol->Source == Provenance::Estimate &&
           Running.Trace.about(Symbol).Is == SymbolInfo::Role::Gathered;
  };
  if (!Count || none_of(Count->Number->Mentions, IsGathered))
    return Result;
  SmallVector<const void *, 4> Asked{Use.Callee};
  for (const Argument &Given : Use.Arguments) {
    const Value *Passed = Running.valueOf(Given);
    if (!isa<Int, Aggregate>(Passed))
      return Result;
    Asked.push_back(isa<Int>(Passed) ? cast<Int>(Passed)->Number.node()
                                     : static_cast<const void *>(Passed));
  }
  // Only the size rules need to see that it is a product.
  if (!Running.Trace.Plan.SetUp.empty())
    Result = Count = Running.Mem.integer(
        Running.Mem.Owner.symbol(
            {0, rangeOf(*Use.Callee->Type).High}, Provenance::Estimate,
            {.Is = SymbolInfo::Role::Gathered, .Read = Use.At}),
        *Use.Callee->Type, Use.At);
  const auto [Slot, IsNew] = Running.Counted.try_emplace(Asked, Result);
  if (IsNew)
    copy_if(Count->Number->Mentions, std::back_inserter(Running.Trace.Measures),
            IsGathered);
  return Slot->second;
}

const Value *followOrReuse(Machine &Running, const Call &Use) {
  if (Use.Callee->IsConstMethod && Use.Callee->Type->isInteger())
    return followGetter(Running, Use);
  std::optional<SmallVector<Term, 4>> Numbers = plainNumbers(Use);
  if (Numbers && Use.Callee->IsConstexpr &&
      all_of(*Numbers, [](Term Each) { return Each.constant().has_value(); }))
    return followConstant(Running, Use, *Numbers);
  // Device code also depends on its launch.
  if (!Numbers || !Use.Callee->Type->isVoid() || Running.isOnDevice() ||
      Running.Record.IsMuted)
    return follow(Running, Use);
  followProcedure(Running, Use, std::move(*Numbers));
  return Running.Mem.unknown();
}

} // namespace cuda_tidy::interp
