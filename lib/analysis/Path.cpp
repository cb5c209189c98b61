#include "analysis/Path.h"

#include "symbolic/Valuation.h"

using namespace llvm;

namespace cuda_tidy::analysis {

Path Path::extended(Condition Fact, const void *Vetted,
                    const clang::Stmt *Checker, Store &Owner) const {
  Path Longer;
  unsigned Horizon = Last ? Last->Horizon : 0;
  if (!Vetted && !Fact->Mentions.empty())
    Horizon = std::max(Horizon, Fact->Mentions.back()->Id + 1);
  Longer.Last =
      Owner.make(Link{Fact, Vetted, Checker, Last, length() + 1, Horizon});
  return Longer;
}

Path Path::assuming(Condition Fact, Store &Owner) const {
  return Fact.isTrue() ? *this : extended(Fact, nullptr, nullptr, Owner);
}

Path Path::vetting(const void *Subject, const clang::Stmt &Checker,
                   Store &Owner) const {
  return checkerOf(Subject) ? *this : extended({}, Subject, &Checker, Owner);
}

Path Path::adopting(Path Later, function_ref<bool(Condition)> Keep,
                    Store &Owner) const {
  Path Result = *this;
  const Path Shared = common(*this, Later);
  for (Condition Fact : Later.facts(Shared))
    if (Keep(Fact))
      Result = Result.assuming(Fact, Owner);
  for (const Link *At = Later.Last; At != Shared.Last; At = At->Previous)
    if (At->Vetted)
      Result = Result.vetting(At->Vetted, *At->Checker, Owner);
  return Result;
}

SmallVector<Condition, 16> Path::facts(Path Since) const {
  SmallVector<Condition, 16> All;
  for (const Link *At = Last; At && At != Since.Last; At = At->Previous)
    if (!At->Vetted)
      All.push_back(At->Fact);
  std::reverse(All.begin(), All.end());
  return All;
}

const clang::Stmt *Path::checkerOf(const void *Subject) const {
  for (const Link *At = Last; At && Subject; At = At->Previous)
    if (At->Vetted == Subject)
      return At->Checker;
  return nullptr;
}

SmallVector<Condition> Path::factsOnly(const symbolic::Atom *Symbol) const {
  SmallVector<Condition> Found;
  for (const Link *At = Last; At && At->Horizon > Symbol->Id;
       At = At->Previous) {
    if (At->Vetted || !is_contained(At->Fact->Mentions, Symbol))
      continue;
    const bool Split = At->Fact->Shape == symbolic::Predicate::Kind::All;
    for (Condition Part : Split ? ArrayRef(At->Fact->Parts) : At->Fact)
      if (Part->Mentions.size() == 1 && Part->Mentions[0] == Symbol)
        Found.push_back(Part);
  }
  return Found;
}

std::optional<bool> Path::decides(Condition Test) const {
  if (Test.isTrue() || Test.isFalse())
    return Test.isTrue();
  const Condition Opposite = !Test;
  const unsigned Newest =
      Test->Mentions.empty() ? 0 : Test->Mentions.back()->Id;
  for (const Link *At = Last; At && At->Horizon > Newest; At = At->Previous) {
    if (At->Vetted)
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

std::optional<Integer> Path::valueOf(Term Number) const {
  if (Number->Mentions.size() != 1)
    return Number.constant();
  symbolic::Valuation Ranges;
  Ranges.tighten(factsOnly(Number->Mentions[0]));
  const symbolic::Range Bounds = Ranges.of(Number);
  return Bounds.isPoint() ? std::optional(Bounds.Low) : std::nullopt;
}

Path Path::common(Path Left, Path Right) {
  while (Left.Last != Right.Last) {
    Path &Longer = Left.length() > Right.length() ? Left : Right;
    Longer.Last = Longer.Last->Previous;
  }
  return Left;
}

std::pair<Path, Condition> Path::join(Path Left, Path Right, Store &Owner) {
  const auto None = [](Condition) { return false; };
  const Path Shared = common(Left, Right);
  Path Result = Shared.adopting(Left, None, Owner).adopting(Right, None, Owner);
  const auto Ours = Left.facts(Shared), Theirs = Right.facts(Shared);
  if (Ours.empty() || Theirs.empty())
    return {Result, Ours.empty() && Theirs.empty()
                        ? Owner.Terms.flag(Knowledge::Lost)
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

} // namespace cuda_tidy::analysis
