#include "rules/RuleContext.h"

#include "rules/StatedLimits.h"

namespace cuda_tidy::rules {

Facts RuleContext::factsAt(const FunctionTrace &In, PathCondition Path) {
  const auto [OfTensors, NeedsAxioms] = Axioms.try_emplace(&In);
  if (NeedsAxioms)
    OfTensors->second = In.Geometry.sizeAxioms();
  Facts All(OfTensors->second);
  const auto [OfStored, NeedsInvariants] = StoredFacts.try_emplace(&In);
  if (NeedsInvariants)
    OfStored->second = Stored.of(In);
  if (NeedsInvariants && UsesLimits)
    llvm::append_range(OfStored->second,
                       statedLimits(Traces.Libraries.Contracts, In));
  for (Condition Fact : OfStored->second)
    All.add(Fact);
  for (Condition Fact : Path.facts())
    All.add(Fact);
  return All;
}

void RuleContext::forget(const FunctionTrace &In) {
  Axioms.erase(&In);
  StoredFacts.erase(&In);
}

void RuleContext::report(Finding New) {
  llvm::erase_if(New.Notes, [](const Note &Each) { return !Each.At; });
  const auto IsElsewhere = [&](const auto &Each) {
    return Traces.Code.isImported(Each.At);
  };
  if (!New.At || (IsElsewhere(New) && llvm::all_of(New.Notes, IsElsewhere)) ||
      !Reported.emplace(New.At, New.Is, New.Subject).second)
    return;
  Findings.push_back(std::move(New));
}

} // namespace cuda_tidy::rules
