#include "rules/CallerPolicy.h"

#include "domain/Thresholds.h"

namespace cuda_tidy::rules {
namespace {

using analysis::Analysis;
using analysis::TraceSummary;

bool isOnlyLaunched(const Analysis &Traces, const ir::Function &Kernel) {
  using enum ir::Opcode;
  const auto IsLaunched = [&](const ir::Node *Use) {
    while (Use && (Use->isConversion() ||
                   llvm::is_contained(
                       {FunctionName, Group, AddressOf, Dereference}, Use->Op)))
      Use = Use->Parent;
    const ir::Function *Callee =
        Use && Use->is(Call) ? Use->directCallee() : nullptr;
    return Callee &&
           (Callee == &Kernel ||
            Traces.Libraries.contractOf(*Callee).does(kb::Effect::Launch));
  };
  return llvm::all_of(Traces.Program.addressesOf(Kernel), IsLaunched);
}

/// Whether a budget may have kept a trace from a function.
bool mayHaveMissed(const Analysis &Traces, const TraceSummary &Outer,
                   const ir::Function &Callee) {
  return Traces.isPlain(Callee) ? Outer.Truncated : Outer.MissedSites;
}

/// Follows a failure outwards, through the callers in which it may still occur.
class FailureWalk {
public:
  FailureWalk(Analysis &Traces, const ir::Node &Site, CallerPolicy Policy,
              llvm::function_ref<Outcome(const ir::Function &)> OutcomeIn)
      : Traces(Traces), Site(Site), Policy(Policy), OutcomeIn(OutcomeIn) {}

  const ir::Function *from(const ir::Function &Failing, unsigned Depth) {
    if (const auto Earlier = ExcusedAtDepth.find(&Failing);
        Earlier != ExcusedAtDepth.end() && Depth <= Earlier->second)
      return nullptr;
    const project::Program &Program = Traces.Program;
    askForCallees(Traces, Failing);
    if (Policy.WantsAllCallers)
      Program.askForCallers(Failing, Site, /*All=*/true);
    if (Depth > threshold::CallDepth ||
        (Program.isExported(Failing) && Policy.OtherFilesCount &&
         Program.seesProject()))
      return &Failing;
    const auto Callers = Program.callersOf(Failing);
    for (const ir::Function *Caller : Callers)
      if (const ir::Function *Outermost = through(*Caller, Failing, Depth))
        return Outermost;
    Program.askForCallers(Failing, Site);
    if (Callers.empty() && !Program.sightOfCallers(Failing).isBlocked() &&
        !Program.isJudgedElsewhere(Failing))
      return &Failing;
    ExcusedAtDepth[&Failing] = Depth;
    return nullptr;
  }

private:
  const ir::Function *through(const ir::Function &Caller,
                              const ir::Function &Failing, unsigned Depth) {
    const TraceSummary &Outer = *Traces.summaryOf(Caller);
    if (!Outer.Followed.contains(&Failing))
      return mayCallUnseen(Outer, Failing) ? &Failing : nullptr;
    const Outcome There = outcomeIn(Caller);
    const bool MayFail =
        There == Outcome::Fails ||
        (There == Outcome::DependsOnUnknown && !Policy.UnknownArgumentsExcuse);
    if (Policy.OtherFilesCount && Traces.Program.isOpenToOtherFiles(Failing) &&
        (MayFail || There == Outcome::NotReached))
      return &Failing;
    // A caller that a limit kept from the site shows nothing.
    if (Policy.OtherFilesCount && Failing.IsExternal &&
        mayHaveMissed(Traces, Outer, Failing) && There == Outcome::NotReached &&
        !Traces.Program.hasMain() && !Failing.IsCopied && !Failing.IsKernel &&
        !Failing.IsDevice)
      return &Failing;
    // The caller's own callers may supply what is unknown in it.
    return MayFail ? from(Caller, Depth + 1) : nullptr;
  }

  /// For a caller whose trace did not run the function.
  bool mayCallUnseen(const TraceSummary &Outer,
                     const ir::Function &Failing) const {
    if (!mayHaveMissed(Traces, Outer, Failing))
      return !Traces.Program.isOnlyCalled(Failing);
    // Another instantiation that was reached before the budget ended stands for
    // this one.
    return !Policy.UnknownArgumentsExcuse && !Traces.Program.hasMain() &&
           llvm::none_of(Outer.Followed, [&](const ir::Function *Each) {
             return Each->At == Failing.At;
           });
  }

  Outcome outcomeIn(const ir::Function &Caller) {
    const auto [Slot, IsNew] = Outcomes.try_emplace(&Caller);
    if (IsNew)
      Slot->second = OutcomeIn(Caller);
    return Slot->second;
  }

  Analysis &Traces;
  const ir::Node &Site;
  const CallerPolicy Policy;
  const llvm::function_ref<Outcome(const ir::Function &)> OutcomeIn;
  llvm::DenseMap<const ir::Function *, Outcome> Outcomes;
  /// The greatest depth at which the callers of each were found to excuse it. A
  /// deeper visit may run into the limit, so it has to ask again.
  llvm::DenseMap<const ir::Function *, unsigned> ExcusedAtDepth;
};

std::optional<Doubt> whyUnseen(const ir::Function &Callee,
                               const project::Sight &OfCallers) {
  using enum project::Sight::Kind;
  if (!OfCallers.isBlocked())
    return std::nullopt;
  return Doubt{.Is = OfCallers.Is == Unreadable  ? Doubt::Kind::CallerUnreadable
                     : OfCallers.Is == Ambiguous ? Doubt::Kind::CallerAmbiguous
                                                 : Doubt::Kind::TooManyCallers,
               .Function = &Callee,
               .File = OfCallers.File};
}

/// Follows a doubt outwards, until a caller proves the site or none can.
struct DoubtWalk {
  std::optional<Doubt> from(const ir::Function &Function) {
    if (!Visited.insert(&Function).second)
      return std::nullopt;
    std::optional<Doubt> Here = DoubtIn(Function);
    // No caller's trace comes to a pointer that only host code uses.
    if (!Here || Here->Is == Doubt::Kind::HostUse)
      return Here;
    const project::Program &Program = Traces.Program;
    if (Here->Missing && !Here->Missing->Body)
      Program.ask(project::Need::Body, *Here->Missing);
    if (!areAllCallersInSight(Traces, Function)) {
      if (Here->Is != Doubt::Kind::CallersDecide)
        return Here;
      if (Program.callersOf(Function).empty())
        Program.askForCallers(Function, Site);
      return whyUnseen(Function, Program.sightOfCallers(Function))
          .value_or(*Here);
    }
    for (const ir::Function *Caller : Program.callersOf(Function)) {
      if (mayHaveMissed(Traces, *Traces.summaryOf(*Caller), Function) &&
          !ComesToSite(*Caller))
        return Doubt{Doubt::Kind::Budget, Caller};
      if (std::optional<Doubt> There = from(*Caller))
        return There;
    }
    Program.askForCallers(Function, Site);
    return std::nullopt;
  }

  Analysis &Traces;
  const ir::Node &Site;
  llvm::function_ref<bool(const ir::Function &)> ComesToSite;
  llvm::function_ref<std::optional<Doubt>(const ir::Function &)> DoubtIn;
  llvm::SmallPtrSet<const ir::Function *, 8> Visited = {};
};

} // namespace

Outcome worse(Outcome Left, Outcome Right) {
  using enum Outcome;
  for (const Outcome Each : {Fails, DependsOnUnknown, Safe})
    if (Left == Each || Right == Each)
      return Each;
  return NotReached;
}

const ir::Function *outermostFailingCaller(
    Analysis &Traces, const ir::Node &Site, const ir::Function &Failing,
    CallerPolicy Policy,
    llvm::function_ref<Outcome(const ir::Function &)> OutcomeIn) {
  if (!Traces.Program.isReached(Site))
    return nullptr;
  if (!Policy.NeedsProofInEachCaller)
    return FailureWalk(Traces, Site, Policy, OutcomeIn).from(Failing, 0);
  const auto Callers = Traces.Program.callersOf(Failing);
  const auto IsSafe = [&](const ir::Function *Caller) {
    return OutcomeIn(*Caller) == Outcome::Safe;
  };
  return !Callers.empty() && llvm::all_of(Callers, IsSafe) ? nullptr : &Failing;
}

void askForCallees(Analysis &Traces, const ir::Function &Caller) {
  for (const ir::Function *Each : Traces.summaryOf(Caller)->UnseenCallees) {
    Traces.Program.ask(project::Need::Body, *Each);
    // It may be an allocator.
    if (Each->IsVirtual && Each->Type->isPointer() &&
        Each->Type->pointee().isVoid())
      Traces.Program.ask(project::Need::Overriders, *Each, /*All=*/true);
  }
}

bool areAllCallersInSight(Analysis &Traces, const ir::Function &Function) {
  const project::Program &Program = Traces.Program;
  // A library's launch function takes a kernel's address, and is followed.
  return !Program.callersOf(Function).empty() &&
         !Program.isOpenToOtherFiles(Function) &&
         !Program.sightOfCallers(Function).isBlocked() &&
         (Program.isOnlyCalled(Function) ||
          (Function.IsKernel && isOnlyLaunched(Traces, Function))) &&
         !Traces.summaryOf(Function)->IsRecursive;
}

std::optional<Doubt> doubtDespiteCallers(
    Analysis &Traces, const ir::Node &Site,
    llvm::ArrayRef<const ir::Function *> Functions,
    llvm::function_ref<bool(const ir::Function &)> ComesToSite,
    llvm::function_ref<std::optional<Doubt>(const ir::Function &)> DoubtIn) {
  DoubtWalk Walk{Traces, Site, ComesToSite, DoubtIn};
  for (const ir::Function *Each : Functions)
    if (std::optional<Doubt> Why = Walk.from(*Each))
      return Why;
  return std::nullopt;
}

} // namespace cuda_tidy::rules
