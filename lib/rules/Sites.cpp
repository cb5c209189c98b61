#include "rules/Sites.h"

#include "rules/CallerPolicy.h"

namespace cuda_tidy::rules {

void SiteSurvey::add(const ir::Node &Site, const ir::Function &In, Question Ask,
                     Problem Is, Verdict Facts) {
  if (Ctx.wantsSites() && Site.In && !Site.IsImported)
    Entries.try_emplace(&Site, Entry{Is, std::move(Facts)})
        .first->second.Questions[&In]
        .push_back(std::move(Ask));
}

/// A call that no trace comes to is dead code, unless its trace ended early.
static std::optional<Doubt> doubtAboutUnreached(analysis::Analysis &Traces,
                                                const ir::Node &Call,
                                                const ir::Function &Root) {
  const bool IsUnfinished = Traces.summaryOf(Root)->Unfinished;
  const bool IsUsedOnHost = Traces.PointersTaken.contains(&Call);
  if (!IsUnfinished && !IsUsedOnHost)
    return std::nullopt;
  if (Root.IsPattern)
    return Doubt{Doubt::Kind::NotInstantiated, &Root};
  return IsUsedOnHost ? Doubt{Doubt::Kind::HostUse}
                      : Doubt{Doubt::Kind::Budget, &Root};
}

void SiteSurvey::addUnreached(
    llvm::function_ref<bool(const models::Library::Contract &)> Wanted,
    Problem Is, llvm::function_ref<Verdict(const ir::Node &)> FactsOf) {
  if (!Ctx.wantsSites())
    return;
  analysis::Analysis &Traces = Ctx.Traces;
  const auto Visit = [&](const ir::Node &Call) {
    if (!Call.is(ir::Opcode::Call) || !Call.directCallee() ||
        Entries.contains(&Call) ||
        !Wanted(Traces.Libraries.contractOf(*Call.directCallee())))
      return;
    if (const ir::Function *Root = Traces.rootAround(Call))
      add(
          Call, *Root,
          [Why = doubtAboutUnreached(Traces, Call, *Root)] { return Why; }, Is,
          FactsOf(Call));
  };
  for (const ir::Function *Root : Traces.Program.roots())
    if (!Root->IsImported)
      ir::forEachNode(Root->Body, Visit);
}

std::optional<Doubt> SiteSurvey::settle(const ir::Node &Site,
                                        const Entry &Asked) {
  const auto ComesToSite = [&](const ir::Function &In) {
    return Asked.Questions.contains(&In);
  };
  const auto DoubtIn = [&](const ir::Function &In) -> std::optional<Doubt> {
    if (ComesToSite(In))
      for (const Question &Ask : Asked.Questions.find(&In)->second)
        if (std::optional<Doubt> Why = Ask())
          return Why;
    return std::nullopt;
  };
  if (const ir::Function *Own = Ctx.Traces.rootAround(Site);
      Own && ComesToSite(*Own))
    return doubtDespiteCallers(Ctx.Traces, Site, Own, ComesToSite, DoubtIn);
  // It is a site only because of what callers do with its value.
  return doubtDespiteCallers(
      Ctx.Traces, Site,
      llvm::to_vector(llvm::make_first_range(Asked.Questions)), ComesToSite,
      DoubtIn);
}

void SiteSurvey::finish() {
  llvm::MapVector<ir::Place, SiteVerdict> ByPlace;
  for (auto &[Site, Asked] : Entries) {
    const ir::Place At = Site->place();
    if (const ir::Function *Own = Ctx.Traces.rootAround(*Site);
        Own && !Failing.contains(At) &&
        Ctx.Traces.Program.isJudgedElsewhere(*Own))
      continue;
    SiteVerdict &Found =
        ByPlace.try_emplace(At, SiteVerdict{At, Failing.contains(At)})
            .first->second;
    if (Found.Fails || Found.Why)
      continue;
    Found.Why = settle(*Site, Asked);
    // A template's arguments may settle all that is open.
    if (Ctx.Strict && Found.Why &&
        Found.Why->Is != Doubt::Kind::NotInstantiated)
      Ctx.report({.Is = Asked.Is,
                  .At = At,
                  .Facts = std::move(Asked.Facts),
                  .Why = Found.Why});
  }
  llvm::append_range(Ctx.Sites, llvm::make_second_range(ByPlace));
}

} // namespace cuda_tidy::rules
