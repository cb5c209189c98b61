#include "rules/blas/SetUpCalls.h"

#include "rules/blas/CallRule.h"

using namespace llvm;

namespace cuda_tidy::rules {

/// What tells one BLAS call from the others in all traces of a root.
using CallPath = SmallVector<const ir::Node *, 0>;

static CallPath wayTo(const BlasCall &Call) {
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
  std::map<CallPath, size_t> Passing;
  for (const domain::Scenario &Plan : Orders) {
    std::unique_ptr<FunctionTrace> In = Ctx.Traces.run(Root, Plan);
    for (const ir::Function *Each : In->UnseenCallees)
      Ctx.Traces.Program.ask(Each->IsVirtual ? project::Need::Overriders
                                             : project::Need::Body,
                             *Each, /*All=*/true);
    std::map<CallPath, size_t> Here;
    std::set<CallPath> Failed;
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

bool restsOnLayout(const Finding &Found) {
  using enum BlasProblem;
  return is_contained({LeadingDimIsNotPitch, LeadingDimOfOtherObject,
                       WalkedFlat, OutsideObject},
                      std::get<BlasProblem>(Found.Is));
}

/// The one constructor that decides the pitch and the width of an operand's
/// class, or null. A method that takes a block of columns changes the width.
static const ir::Function *soleConstructor(const project::Program &Program,
                                           const MatrixOperand &Matrix) {
  const ObjectShape &Shape = Matrix.Shape;
  if (!Shape.Pitch)
    return nullptr;
  const auto Sized = to_vector(make_filter_range(
      Shape.Pitch->Field->Parent->Constructors,
      [](const ir::Function *Each) { return !Each->Parameters.empty(); }));
  if (Sized.size() != 1 || !Sized[0]->Body)
    return nullptr;
  const auto IsDecided = [&](const std::optional<ObjectShape::Side> &Side) {
    return !Side || all_of(Program.storesOf(*Side->Field.Variable),
                           [&](const ir::Node *Store) {
                             return Store->In == Sized[0] ||
                                    (Store->In && Store->In->StoresNothingNew);
                           });
  };
  return IsDecided(Shape.Pitch) && IsDecided(Shape.Width) ? Sized[0] : nullptr;
}

bool isExcusedBySetUp(SetUps &Planner, const CallModel &Model,
                      ArrayRef<Finding> Found) {
  if (!all_of(Found, restsOnLayout))
    return false;
  RuleContext &Ctx = Model.Ctx;
  SmallSetVector<const ir::Function *, 2> Constructors;
  for (const MatrixOperand &Matrix : Model.Operands)
    if (const ir::Function *Only = soleConstructor(Ctx.Traces.Program, Matrix))
      Constructors.insert(Only);
  std::vector<domain::Scenario> Plans;
  // A set-up of one matrix shows just one of the ways to make it.
  const SetUpPlans Whole = Planner.planFor(Model.In);
  for (const auto &Orders : Whole.Groups)
    if (none_of(Model.Operands, [&](const MatrixOperand &Each) {
          const ir::Type *Object = Orders[0].Object;
          return Object && Each.Data->KeptIn &&
                 (Each.Data->KeptIn->Data->Parent == Object->Record ||
                  Object->Record->isDerivedFrom(
                      *Each.Data->KeptIn->Data->Parent));
        }))
      Plans.push_back(Orders[0]);
  if (Plans.empty() && !Constructors.empty())
    Plans.emplace_back();

  const CallPath Way = wayTo(Model.Call);
  bool IsReached = false;
  for (domain::Scenario &Plan : Plans) {
    Plan.NeedsBuffers = false;
    Plan.Constructors.assign(Constructors.begin(), Constructors.end());
    const auto In = Ctx.Traces.run(*Model.In.Root, std::move(Plan));
    for (const ir::Function *Each : In->UnseenCallees)
      Ctx.Traces.Program.ask(project::Need::Body, *Each);
    const bool Fails = any_of(In->BlasCalls, [&](const BlasCall &Call) {
      const bool IsSame = wayTo(Call) == Way;
      IsReached |= IsSame;
      return IsSame &&
             any_of(judgeCall(CallModel(Ctx, *In, Call)), restsOnLayout);
    });
    Ctx.forget(*In);
    if (Fails)
      return false;
  }
  return IsReached;
}

} // namespace cuda_tidy::rules
