#include "rules/blas/SetUpCalls.h"

#include "rules/blas/CallRule.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// What tells one BLAS call from the others in all traces of a root.
static SmallVector<const ir::Node *, 0> wayTo(const BlasCall &Call) {
  auto Way = Call.Where->calls();
  Way.push_back(Call.At);
  return Way;
}

static size_t knownBuffers(const BlasCall &Call, symbolic::Algebra &Terms) {
  size_t Count = 0;
  for (const kb::Operand &Each : Call.Contract->Operands) {
    bool IsKnown = false;
    if (const domain::Value *Data = Call.Arguments.lookup(Each.Name).Holds)
      forEachAlternative(Data, Terms.truth(true),
                         [&](const domain::Value *One, Condition) {
                           const auto *To = dyn_cast<domain::Pointer>(One);
                           IsKnown |= To && To->Region && To->Region->Bytes;
                         });
    Count += IsKnown;
  }
  return Count;
}

static std::vector<FailingCall> judgeGroup(RuleContext &Ctx,
                                           const ir::Function &Root,
                                           ArrayRef<domain::Scenario> Orders) {
  std::vector<FailingCall> Failing;
  // The most buffers that were known where a call did not fail.
  std::map<SmallVector<const ir::Node *, 0>, size_t> Passing;
  for (const domain::Scenario &Plan : Orders) {
    std::unique_ptr<FunctionTrace> In = Ctx.Traces.run(Root, Plan);
    for (const ir::Function *Each : In->UnseenCallees)
      Ctx.Traces.Program.ask(Each->IsVirtual ? project::Need::Overriders
                                             : project::Need::Body,
                             *Each, /*All=*/true);
    std::map<SmallVector<const ir::Node *, 0>, size_t> Here;
    std::set<SmallVector<const ir::Node *, 0>> Failed;
    for (const BlasCall &Call : In->BlasCalls) {
      std::vector<Finding> Found = judgeFully(CallModel(Ctx, *In, Call));
      erase_if(Found, [](const Finding &Each) {
        return Each.Is == Problem(BlasProblem::LeadingDimUnproven);
      });
      if (Found.empty())
        Here[wayTo(Call)] = knownBuffers(Call, In->terms());
      else if (Failed.insert(wayTo(Call)).second)
        Failing.push_back({{In.get(), &Call}, std::move(Found)});
    }
    for (const auto &[Way, Known] : Here)
      if (!Failed.contains(Way))
        Passing[Way] = std::max(Passing[Way], Known);
    if (Failed.empty())
      Ctx.forget(*In);
    else
      Ctx.Scenarios.push_back(std::move(In));
  }
  // An order that leaves a buffer without a size says nothing for the call.
  erase_if(Failing, [&](const FailingCall &Each) {
    const auto Other = Passing.find(wayTo(*Each.Site.Call));
    return Other != Passing.end() &&
           Other->second >=
               knownBuffers(*Each.Site.Call, Each.Site.In->terms());
  });
  return Failing;
}

std::vector<FailingCall> judgeAfterSetUp(RuleContext &Ctx, SetUps &Planner,
                                         const FunctionTrace &Plain) {
  const SetUpPlans Plans = Planner.planFor(Plain);
  std::vector<FailingCall> All;
  for (const auto &Orders : Plans.Groups)
    append_range(All, judgeGroup(Ctx, *Plain.Root, Orders));
  if (!All.empty() && count_if(Plans.Exposed, [&](const ir::Variable *Each) {
                        return Ctx.Traces.Program.hasUnseenStores(*Each);
                      }) > 0)
    return {};
  return All;
}

} // namespace cuda_tidy::rules
