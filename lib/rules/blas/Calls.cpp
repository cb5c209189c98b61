// Judges each BLAS call by its contract, in its own function and at each
// caller.

#include "domain/Thresholds.h"
#include "rules/CallerPolicy.h"
#include "rules/Rules.h"
#include "rules/Sites.h"
#include "rules/blas/CallRule.h"
#include "rules/blas/Duties.h"
#include "rules/blas/Proof.h"
#include "rules/blas/SetUpCalls.h"
#include "rules/blas/SquareSetUp.h"
#include "rules/blas/WrapperBlame.h"

using namespace llvm;

namespace cuda_tidy::rules {
namespace {

class CallSurvey {
public:
  explicit CallSurvey(RuleContext &Ctx)
      : Ctx(Ctx), Traces(Ctx.Traces.tracesAbout(analysis::Topic::Blas)),
        Sites(Ctx), Blame(Ctx) {
    for (const FunctionTrace *In : Traces)
      for (const BlasCall &Call : In->BlasCalls)
        ByRootAndSite[{In->Root, Call.At}].Calls.push_back({In, &Call});
  }

  void run() {
    // Inner functions come first, so that their callers can be spared.
    for (unsigned Depth = 0; Depth <= threshold::CallDepth; ++Depth)
      for (const FunctionTrace *In : Traces)
        for (const BlasCall &Call : In->BlasCalls)
          if (Call.Where->Depth == Depth)
            judge(*In, Call);
    judgeObjects();
    Blame.report();
    reportFailedChecks(Ctx, Traces);
    for (const FunctionTrace *In : Traces)
      for (const domain::AttributeMismatch &Set : In->AttributeMismatches)
        Ctx.report({BlasProblem::AttributeSize, Set.Address->place(),
                    WrongAttributeSize{&Set}});
    Sites.addUnreached(
        [](const models::Library::Contract &Contract) {
          return Contract.Routine != nullptr;
        },
        BlasProblem::CallUndecided,
        [](const ir::Node &Call) -> Verdict { return UnprovenCall{&Call}; });
    Sites.finish();
  }

private:
  /// Each time that one trace comes to one site.
  struct Visits {
    SmallVector<CallSite, 1> Calls;
    /// Whether they excuse a hazard, and a defect, in a callee; once asked.
    std::optional<bool> ExcuseHazard, ExcuseDefect;
  };

  void judge(const FunctionTrace &In, const BlasCall &Call) {
    Sites.add(
        *Call.At, *In.Root,
        [&Ctx = Ctx, &In, &Call] {
          return proveCall(CallModel(Ctx, In, Call));
        },
        BlasProblem::CallUndecided, UnprovenCall{Call.At});
    if (!Ctx.Traces.Program.isReached(*Call.At) || isBlamedInCallee(Call))
      return;
    const CallModel Model(Ctx, In, Call);
    std::vector<Finding> Found = judgeFully(Model);
    if (Found.empty())
      Found = judgeWithFieldsApart(Model);
    if (!Found.empty() && isExcusedBySetUp(Planner, Model, Found)) {
      Found.clear();
      Excused.insert(callInRoot(Call));
    }
    askAround(Model, !Found.empty());
    if (Found.empty())
      return Blame.addRight(Model);
    const bool IsHazard = all_of(Found, [](const Finding &Each) {
      return Each.Is == Problem(BlasProblem::ShapeNotCompared);
    });
    // No caller can make a contract true, or an ignored parameter count.
    using enum BlasProblem;
    if (!is_contained({ContractDisagrees, LeadingDimIgnoresParameter,
                       StrideIgnoresParameter},
                      std::get<BlasProblem>(Found[0].Is)) &&
        !outermostFailingCaller(Ctx.Traces, *Call.At, *In.Root,
                                {.NeedsProofInEachCaller = true},
                                [&](const ir::Function &Caller) {
                                  return outcomeIn(Caller, *Call.At, IsHazard);
                                }))
      return;
    addWrong(In, Call, std::move(Found));
  }

  static const ir::Node *callInRoot(const BlasCall &Call) {
    const Frame *Root = Call.Where;
    while (Root->Caller)
      Root = Root->Caller;
    return callIn(*Root, Call);
  }

  /// The file of a function that uses an object judges it, and so does that of
  /// a wrapper which it calls.
  void judgeObjects() {
    for (const FunctionTrace *In : Traces)
      if (any_of(In->BlasCalls, [&](const BlasCall &Call) {
            return Ctx.Traces.Program.isReached(*Call.At);
          }))
        for (FailingCall &Each : judgeAfterSetUp(Ctx, Planner, *In))
          if (const BlasCall &Call = *Each.Site.Call;
              !isBlamedInCallee(Call) && !WrongIn.contains(callInRoot(Call)) &&
              !(Excused.contains(callInRoot(Call)) &&
                all_of(Each.Found, restsOnLayout)))
            addWrong(*Each.Site.In, Call, std::move(Each.Found));
  }

  void addWrong(const FunctionTrace &In, const BlasCall &Call,
                std::vector<Finding> Found) {
    WrongIn[callInRoot(Call)] = In.Root;
    Sites.markFailing(*Call.At);
    for (Finding &Each : Found)
      addSource(Each, In);
    Blame.addWrong(Call, std::move(Found));
  }

  /// Any caller of a call that is not proven may get it wrong, or check it. One
  /// that supplies a buffer may supply too small a one.
  void askAround(const CallModel &Model, bool Fails) {
    const project::Program &Program = Ctx.Traces.Program;
    const ir::Node *Own = Model.Call.At;
    for (const ir::Node *Each : Model.Call.Where->calls())
      if (Own->IsImported)
        Own = Each;
    // The file of an imported function has a header's functions too.
    const bool IsOthers =
        Own->IsImported || (Model.In.Root->IsImported && Own->In &&
                            Own->In->IsCopied && Program.isInHeader(*Own->In));
    if (!Program.seesProject() || (IsOthers && !Fails))
      return;
    askForCallees(Ctx.Traces, *Model.In.Root);
    const ir::Function &Root = *Model.In.Root;
    // A set-up shows the buffers in the root's own object. Those in its
    // arguments are worth a look at the callers of this file's functions only.
    const auto IsSupplied = [&](const MatrixOperand &Each) {
      const Supplier From =
          Each.address() ? supplierOf(*Each.address()) : Supplier();
      return !From.Argument.empty() && From.Argument != "this" &&
             (!From.Field || (!Root.IsImported && !Root.IsVirtual));
    };
    const auto IsUpToCallers = [&] {
      const std::optional<Doubt> Why = proveCall(Model);
      return Why && !(Root.IsImported && Root.IsVirtual) &&
             (!Root.IsImported || Why->Is == Doubt::Kind::CallersDecide);
    };
    if (Fails || any_of(Model.Operands, IsSupplied) || IsUpToCallers())
      Program.askForCallers(Root, *Own, /*All=*/true);
  }

  /// A call that is wrong in its own function is not blamed again at each
  /// caller.
  bool isBlamedInCallee(const BlasCall &Call) const {
    for (const Frame *At = Call.Where; At->Caller; At = At->Caller)
      if (WrongIn.lookup(callIn(*At, Call)) == At->Function)
        return true;
    return false;
  }

  /// A hazard is safe in a caller where it does not fail. A defect is safe only
  /// if that is thanks to what the caller checks.
  Outcome outcomeIn(const ir::Function &Caller, const ir::Node &Site,
                    bool IsHazard) {
    const auto Found = ByRootAndSite.find({&Caller, &Site});
    if (Found == ByRootAndSite.end())
      return Outcome::NotReached;
    Visits &There = Found->second;
    std::optional<bool> &IsSafe =
        IsHazard ? There.ExcuseHazard : There.ExcuseDefect;
    if (!IsSafe)
      IsSafe = all_of(There.Calls, [&](CallSite Each) {
        const CallModel Model(Ctx, *Each.In, *Each.Call);
        return (IsHazard || isSoundByFacts(Model)) && judgeFully(Model).empty();
      });
    return *IsSafe ? Outcome::Safe : Outcome::Fails;
  }

  /// All calls that overrun one buffer have one cause.
  void addSource(Finding &To, const FunctionTrace &In) {
    if (const auto *Overrun =
            std::get_if<BufferTooSmall>(&std::get<BlasVerdict>(To.Facts)))
      To.Sources.push_back(
          {.Is = Source::Kind::Buffer,
           .Trace = In.Root->Id,
           .Number =
               BufferNumbers.try_emplace(Overrun->Region, BufferNumbers.size())
                   .first->second});
  }

  RuleContext &Ctx;
  const std::vector<const FunctionTrace *> Traces;
  SiteSurvey Sites;
  WrapperBlame Blame;
  SetUps Planner{Ctx.Traces};
  DenseMap<std::pair<const ir::Function *, const ir::Node *>, Visits>
      ByRootAndSite;
  /// For a call that is or leads to a wrong BLAS call, the function blamed.
  DenseMap<const ir::Node *, const ir::Function *> WrongIn;
  /// The calls whose objects were found to be laid out as they are used.
  DenseSet<const ir::Node *> Excused;
  DenseMap<const domain::Buffer *, unsigned> BufferNumbers;
};

} // namespace

void judgeBlasCalls(RuleContext &Ctx) { CallSurvey(Ctx).run(); }

} // namespace cuda_tidy::rules
