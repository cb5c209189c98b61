#include "domain/PathCondition.h"

#include "symbolic/Valuation.h"

using namespace llvm;

namespace cuda_tidy::domain {

PathCondition PathCondition::extended(Link Next, Arena &Owner) const {
  Next.Previous = Last;
  Next.PreviousCheck = lastCheck();
  Next.Length = length() + 1;
  Next.Horizon = Last ? Last->Horizon : 0;
  if (!Next.Checker && !Next.Fact->Mentions.empty())
    Next.Horizon = std::max(Next.Horizon, Next.Fact->Mentions.back()->Id + 1);
  PathCondition Longer;
  Longer.Last = Owner.make(Next);
  return Longer;
}

PathCondition PathCondition::assuming(Condition Fact, Arena &Owner) const {
  return Fact.isTrue() ? *this : extended({Fact}, Owner);
}

PathCondition PathCondition::withMaybeChecked(Subject What,
                                              const ir::Node &Checker,
                                              Arena &Owner) const {
  return checkerOf(What) ? *this : extended({{}, What, &Checker}, Owner);
}

PathCondition PathCondition::adopting(PathCondition Later,
                                      function_ref<bool(Condition)> Keep,
                                      Arena &Owner) const {
  PathCondition Result = *this;
  const PathCondition Shared = common(*this, Later);
  for (Condition Fact : Later.facts(Shared))
    if (Keep(Fact))
      Result = Result.assuming(Fact, Owner);
  for (const Link *At = Later.Last; At != Shared.Last; At = At->Previous)
    if (At->Checker)
      Result = Result.withMaybeChecked(At->Checked, *At->Checker, Owner);
  return Result;
}

SmallVector<Condition, 16> PathCondition::facts(PathCondition Since) const {
  SmallVector<Condition, 16> All;
  for (const Link *At = Last; At && At != Since.Last; At = At->Previous)
    if (!At->Checker)
      All.push_back(At->Fact);
  std::reverse(All.begin(), All.end());
  return All;
}

const ir::Node *PathCondition::checkerOf(Subject What) const {
  for (const Link *At = lastCheck(); At; At = At->PreviousCheck)
    if (At->Checked == What)
      return At->Checker;
  return nullptr;
}

SmallVector<Condition>
PathCondition::factsOnly(const symbolic::Atom *Symbol) const {
  SmallVector<Condition> Found;
  for (const Link *At = Last, *Next = nullptr; At && At->Horizon > Symbol->Id;
       Next = std::exchange(At, At->Previous)) {
    if (At->Checker || !is_contained(At->Fact->Mentions, Symbol))
      continue;
    const auto Keep = [&](Condition Part) {
      if (Part->Mentions.size() == 1 && Part->Mentions[0] == Symbol)
        Found.push_back(Part);
    };
    if (At->Fact->Shape == symbolic::Predicate::Kind::All)
      for_each(At->Fact->Parts, Keep);
    else
      Keep(At->Fact);
    // In the chain "if (a && b) ... else if (a)", b is false.
    if (At->Fact->Shape == symbolic::Predicate::Kind::Any &&
        At->Fact->Parts.size() == 2 && Next && !Next->Checker)
      for (const unsigned Side : {0, 1})
        if (At->Fact->Parts[Side]->Negation == Next->Fact.node())
          Keep(At->Fact->Parts[1 - Side]);
  }
  return Found;
}

std::optional<bool> PathCondition::decides(Condition Test) const {
  if (Test.isTrue() || Test.isFalse())
    return Test.isTrue();
  const Condition Opposite = !Test;
  const unsigned Newest =
      Test->Mentions.empty() ? 0 : Test->Mentions.back()->Id;
  for (const Link *At = Last; At && At->Horizon > Newest; At = At->Previous) {
    if (At->Checker)
      continue;
    const bool Split = At->Fact->Shape == symbolic::Predicate::Kind::All;
    for (Condition Answer : {Test, Opposite})
      if (At->Fact == Answer ||
          (Split && is_contained(At->Fact->Parts, Answer)))
        return Answer == Test;
  }
  if (!Test->isComparison() && Test->Depth <= 2 && Test->Parts.size() <= 8) {
    const bool Decisive = Test->Shape == symbolic::Predicate::Kind::Any;
    bool AllKnown = true;
    for (Condition Part : Test->Parts) {
      const std::optional<bool> Holds = decides(Part);
      if (Holds == Decisive)
        return Decisive;
      AllKnown &= Holds.has_value();
    }
    return AllKnown ? std::optional(!Decisive) : std::nullopt;
  }
  if (Test->Mentions.size() > 3)
    return std::nullopt;
  symbolic::Valuation Ranges;
  for (const symbolic::Atom *Symbol : Test->Mentions)
    Ranges.tighten(factsOnly(Symbol));
  return Ranges.of(Test);
}

std::optional<Integer> PathCondition::valueOf(Term Number) const {
  if (Number->Mentions.size() != 1)
    return Number.constant();
  symbolic::Valuation Ranges;
  Ranges.tighten(factsOnly(Number->Mentions[0]));
  const symbolic::Range Bounds = Ranges.of(Number);
  return Bounds.isPoint() ? std::optional(Bounds.Low) : std::nullopt;
}

PathCondition PathCondition::common(PathCondition Left, PathCondition Right) {
  while (Left.Last != Right.Last) {
    PathCondition &Longer = Left.length() > Right.length() ? Left : Right;
    Longer.Last = Longer.Last->Previous;
  }
  return Left;
}

std::pair<PathCondition, Condition>
PathCondition::join(PathCondition Left, PathCondition Right, Arena &Owner) {
  const auto None = [](Condition) { return false; };
  const PathCondition Shared = common(Left, Right);
  PathCondition Result =
      Shared.adopting(Left, None, Owner).adopting(Right, None, Owner);
  const auto Ours = Left.facts(Shared), Theirs = Right.facts(Shared);
  if (Ours.empty() || Theirs.empty())
    return {Result, Ours.empty() && Theirs.empty()
                        ? Owner.Terms.flag(Provenance::Unknown)
                    : Ours.empty() ? !Owner.Terms.all(Theirs)
                                   : Owner.Terms.all(Ours)};
  const Condition Test = Ours[0];
  if (Theirs[0] != !Test) {
    const Condition IsLeft = Owner.Terms.all(Ours);
    return {Result.assuming(IsLeft || Owner.Terms.all(Theirs), Owner), IsLeft};
  }
  // Small separate facts let the prover leave out those it does not need.
  for (Condition Fact : drop_begin(Ours))
    Result = Result.assuming(
        is_contained(Theirs, Fact) ? Fact : implies(Test, Fact), Owner);
  for (Condition Fact : drop_begin(Theirs))
    if (!is_contained(Ours, Fact))
      Result = Result.assuming(Test || Fact, Owner);
  return {Result, Test};
}

} // namespace cuda_tidy::domain
