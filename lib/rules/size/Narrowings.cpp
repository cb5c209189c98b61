#include "rules/size/Narrowings.h"

namespace cuda_tidy::rules {

static std::pair<ir::Place, ir::Place> tokensOf(const ir::Node &Value) {
  return {Value.extent().FirstToken, Value.extent().LastToken};
}

NarrowingRule::CauseKey NarrowingRule::keyOf(const CutRecord &Cut) const {
  const ir::Place At = Cut.Value->place();
  return {Ctx.IsSilenced(At, SizeProblem::TotalNarrowed) ? At : Cut.Function,
          Cut.Origin->text()};
}

/// Another instantiation adds nothing to the verdict, only to the fix.
bool NarrowingRule::joinOtherInstantiation(const CutRecord &Cut) {
  const auto Earlier = CausesAt.find(tokensOf(*Cut.Value));
  if (Earlier == CausesAt.end())
    return false;
  const CauseKey Key = keyOf(Cut);
  if (!Earlier->second.contains(Key))
    return false;
  Confirmed.insert(Cut.Value);
  Causes.find(Key)->second.Facts.Cuts.push_back({Cut.Conversion, Cut.Value});
  return true;
}

void NarrowingRule::consider(const ir::Function &In, const CutRecord &Cut) {
  const ir::Node &Value = *Cut.Value;
  if (Confirmed.contains(&Value) || joinOtherInstantiation(Cut))
    return;
  const bool IsTotal = Records.isTotal(Cut);
  if (IsTotal || Ctx.Strict)
    Sites.insert(&Value);
  // A caller that passes a constant answers the question too.
  if (Sites.contains(&Value))
    Verdicts.add(
        Value, In, [this, &In, &Cut] { return Records.doubtAbout(In, Cut); },
        SizeProblem::NarrowingUndecided,
        SizeVerdict(ValueCut{{{Cut.Conversion, &Value}}, Cut.Limit}));
  if (!Cut.Failure || (!IsTotal && !Ctx.Strict))
    return;
  const ir::Function *Outermost = outermostFailingCaller(
      Ctx.Traces, Value, In, SizeCallers, [&](const ir::Function &Caller) {
        return Records.worstIn(Caller, Value).Result;
      });
  if (!Outermost)
    return;

  Confirmed.insert(&Value);
  const CauseKey Key = keyOf(Cut);
  CausesAt[tokensOf(Value)].insert(Key);
  const auto [Slot, IsNew] = Causes.try_emplace(
      Key,
      Cause{IsTotal, Cut.Function, {{}, Cut.Limit, Cut.Bits, *Cut.Failure}});
  ValueCut &Facts = Slot->second.Facts;
  Facts.Cuts.push_back({Cut.Conversion, &Value});
  if (IsNew && Outermost != &In)
    if (const auto Example = Records.worstIn(*Outermost, Value).Example)
      Facts.Example.showFrom(*Example);
}

Finding NarrowingRule::findingFor(const Cause &Found) const {
  Finding New{Found.IsTotal ? SizeProblem::TotalNarrowed
                            : SizeProblem::ValueNarrowed,
              Found.Facts.Cuts[0].Value->place(), SizeVerdict(Found.Facts)};
  // Cuts have one cause if they lie in one function, or are of the same value
  // in one caller.
  New.Sources.push_back({Source::Kind::Function, Found.Function});
  llvm::DenseSet<ir::Place> Places{New.At};
  for (const ValueCut::Cut &Each : Found.Facts.Cuts) {
    Records.values().addSources(*Each.Value, New.Sources);
    if (const ir::Place At = Each.Value->place(); Places.insert(At).second)
      New.Notes.push_back({At, SizeNote(AlsoCut{}), /*IsFault=*/true});
  }
  New.addCalls(*Found.Facts.Cuts[0].Value, Found.Facts.Example.Calls);
  return New;
}

void NarrowingRule::report(llvm::ArrayRef<const ir::Function *> Roots) {
  // A function's own trace comes first, so that limits are in its own names.
  for (const bool OwnFunction : {true, false})
    for (const ir::Function *In : Roots)
      for (const CutRecord &Cut : Records.cutsIn(*In))
        if (Cut.IsInRoot == OwnFunction)
          consider(*In, Cut);
  for (const Cause &Each : llvm::make_second_range(Causes))
    Ctx.report(findingFor(Each));
  for (const ir::Node *Value : Confirmed)
    Verdicts.markFailing(*Value);
  Verdicts.finish();
}

} // namespace cuda_tidy::rules
