#include "rules/blas/WrapperBlame.h"

#include "rules/blas/Proof.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace cuda_tidy::rules {

static const kb::Operand *operandOf(const Finding &Found) {
  const auto &Facts = std::get<BlasVerdict>(Found.Facts);
  if (const auto *Wrong = std::get_if<WrongLeadingDim>(&Facts))
    return Wrong->Contract;
  const auto *Wrong = std::get_if<WrongStride>(&Facts);
  return Wrong ? Wrong->Contract : nullptr;
}

/// Whether arguments are in each other's places, as a wrapper can put them.
static bool isMixUp(const Finding &Found) {
  return (operandOf(Found) &&
          Found.Is != Problem(BlasProblem::LeadingDimZero)) ||
         std::holds_alternative<WholeCallMistake>(
             std::get<BlasVerdict>(Found.Facts));
}

static const Frame *blamedFrame(const BlasCall &Call, ArrayRef<Finding> Found) {
  for (const Frame *At = Call.Where; At->Call; At = At->Caller)
    if (all_of(Found, [&](const Finding &Each) {
          return isMixUp(Each) && At->Call->covers(Each.At);
        }))
      return At->Caller;
  return nullptr;
}

void WrapperBlame::forEachWrapper(
    const BlasCall &Call, const Frame *Outside,
    function_ref<void(const Way &, const Frame &)> Visit) {
  Way Through{Call.At};
  for (const Frame *At = Call.Where; At != Outside && At->Call;
       At = At->Caller) {
    if (&At->outsideLambdas() == At)
      Visit(Through, *At);
    Through.push_back(At->Call);
  }
}

void WrapperBlame::addRight(const CallModel &Model) {
  // Equal sizes hide a mistake.
  SmallPtrSet<const symbolic::Polynomial *, 4> Distinct;
  if (Model.Call.Where->Call &&
      all_of(Model.Sizes,
             [&](Term Size) { return Distinct.insert(Size.node()).second; }) &&
      !proveCall(Model))
    forEachWrapper(Model.Call, nullptr, [&](const Way &Through, const Frame &) {
      Right.insert(Through);
    });
}

void WrapperBlame::addWrong(const BlasCall &Call, std::vector<Finding> Found) {
  const Frame *Blamed = blamedFrame(Call, Found);
  Failures.push_back({&Call, std::move(Found), Blamed});
}

bool WrapperBlame::isAtFault(const Way &Through, const Wrapper &Suspect) const {
  const auto SymptomsOf = [](const Failure *Each) {
    Symptoms All;
    for (const Finding &Found : Each->Found)
      All.emplace_back(Found.Is, operandOf(Found));
    return All;
  };
  if (Right.contains(Through) ||
      !all_equal(map_to_vector(Suspect.Failures, SymptomsOf)))
    return false;
  // One caller that gets it right would clear the wrapper.
  Ctx.Traces.Program.ask(project::Need::Callers, *Suspect.Function);
  return !all_equal(map_to_vector(Suspect.Failures, [](const Failure *Each) {
    return Each->Blamed->outsideLambdas().Function->QualifiedName;
  }));
}

void WrapperBlame::blame(const Way &Through, Wrapper &Wrong) {
  // Each file that sees these callers must tell of the same one.
  stable_sort(Wrong.Failures, [](const Failure *Left, const Failure *Right) {
    return Left->Blamed->outsideLambdas().Function->QualifiedName <
           Right->Blamed->outsideLambdas().Function->QualifiedName;
  });
  const Failure &First = *Wrong.Failures[0];
  Finding New = First.Found[0];
  New.At = Through.back()->place();
  New.OfAllCallers = {Wrong.Function, First.Blamed->outsideLambdas().Function};
  New.Notes.clear();
  // A baseline goes on knowing it by the callers' arguments.
  New.IsFault = false;
  std::set<ir::Place> Noted;
  for (const Failure *Each : Wrong.Failures)
    for (const Finding &Found : Each->Found)
      if (Noted.insert(Found.At).second)
        New.Notes.push_back({Found.At, FailingCaller{}, /*IsFault=*/true});
  if (Through.size() > 1)
    New.Notes.push_back(
        {Through[0]->place(), RoutineReached{First.Call->Callee}});
  Ctx.report(std::move(New));
}

void WrapperBlame::report() {
  std::map<Way, Wrapper> Wrappers;
  for (Failure &Each : Failures)
    if (Each.Blamed)
      forEachWrapper(*Each.Call, Each.Blamed,
                     [&](const Way &Through, const Frame &Inside) {
                       Wrapper &Suspect = Wrappers[Through];
                       Suspect.Function = Inside.Function;
                       Suspect.Failures.push_back(&Each);
                     });
  for (auto &[Through, Suspect] : Wrappers)
    Suspect.IsAtFault = isAtFault(Through, Suspect);
  for (Failure &Each : Failures) {
    bool IsExcused = false;
    if (Each.Blamed)
      forEachWrapper(*Each.Call, Each.Blamed,
                     [&](const Way &Through, const Frame &) {
                       Wrapper &Suspect = Wrappers[Through];
                       if (IsExcused || !Suspect.IsAtFault)
                         return;
                       IsExcused = true;
                       if (!std::exchange(Suspect.IsReported, true))
                         blame(Through, Suspect);
                     });
    if (!IsExcused)
      for (const Finding &Found : Each.Found)
        Ctx.report(Found);
  }
}

} // namespace cuda_tidy::rules
