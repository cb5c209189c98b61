#include "symbolic/Proof.h"

#include "symbolic/Algebra.h"
#include "symbolic/Memo.h"
#include "symbolic/Rewrite.h"
#include "symbolic/Valuation.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

void addConjuncts(SmallVectorImpl<Condition> &Into, Condition Test) {
  if (Test->Shape == Predicate::Kind::All)
    for (Condition Part : Test->Parts)
      addConjuncts(Into, Part);
  else if (!is_contained(Into, Test))
    Into.push_back(Test);
}

namespace {

using Kind = Predicate::Kind;
using Conjunction = SmallVector<Condition, 16>;

/// Adds multiples of inequalities to cancel their monomials, until one says
/// that something negative is at least 0.
class Elimination {
public:
  Elimination(const Conjunction &Facts, const Valuation &Ranges)
      : Ranges(Ranges) {
    for (Condition Fact : Facts) {
      if (Fact->Shape == Kind::NonNegative || Fact->Shape == Kind::Zero)
        AtLeastZero.push_back(Fact->Value);
      if (Fact->Shape == Kind::Zero)
        AtLeastZero.push_back(Fact->Value * -1);
    }
    Stated = AtLeastZero.size();
    // NOLINTNEXTLINE(modernize-loop-convert): describe() appends to the list.
    for (size_t At = 0; At < AtLeastZero.size(); ++At)
      for (const Monomial &Part : AtLeastZero[At]->Sum)
        for (const Atom *Factor : Part.Factors)
          describe(Factor);
  }

  bool contradicts() {
    constexpr size_t MaxStarts = 4;
    for (unsigned Depth : {1, 3})
      for (size_t At = 0; At < std::min(Stated, MaxStarts); ++At) {
        Steps = 0;
        if (refute(AtLeastZero[At], Depth))
          return true;
      }
    return false;
  }

private:
  void describe(const Atom *Factor) {
    if (!Described.insert(Factor))
      return;
    const Term Value = Factor->Alone;
    if (const Integer Low = Ranges.of(Factor).Low; Low > 0 && Low < Huge)
      AtLeastZero.push_back(Value - Low);
    if (Factor->isSymbol() || Factor->Shape == Atom::Kind::Select ||
        Ranges.of(Factor->Second).Low < 1 || Ranges.of(Factor->First).Low < 0)
      return;
    const Term Rest = Factor->Shape == Atom::Kind::Remainder
                          ? Value
                          : Factor->First - Factor->Second * Value;
    AtLeastZero.push_back(Rest);
    AtLeastZero.push_back(Factor->Second - 1 - Rest);
  }

  bool refute(Term Claim, unsigned Depth) {
    constexpr unsigned MaxSteps = 60;
    if (Ranges.of(Claim).High < 0)
      return true;
    if (Depth == 0)
      return false;
    for (const Monomial &Target : reverse(Claim->Sum))
      for (Term Fact : AtLeastZero)
        for (const Monomial &Tool : Fact->Sum) {
          if (Tool.Factors.empty() ||
              (Tool.Coefficient < 0) == (Target.Coefficient < 0) ||
              !all_of(Tool.Factors, [&](const Atom *Factor) {
                return is_contained(Target.Factors, Factor);
              }))
            continue;
          if (++Steps > MaxSteps)
            return false;
          Algebra &Terms = *Claim->Owner;
          const std::optional<Term> Scale = divideExactly(
              Terms.sum({{magnitude(Target.Coefficient), Target.Factors}}),
              Terms.sum({{1, Tool.Factors}}));
          if (Scale && Ranges.of(*Scale).Low >= 0 &&
              refute(Terms.linear(Fact * *Scale, magnitude(Tool.Coefficient),
                                  Claim),
                     Depth - 1))
            return true;
        }
    return false;
  }

  const Valuation &Ranges;
  SmallVector<Term, 16> AtLeastZero;
  SmallSetVector<const Atom *, 16> Described;
  size_t Stated = 0;
  unsigned Steps = 0;
};

/// Replaces one symbol that an equation defines. False if there is none.
bool solveEquation(Conjunction &Facts) {
  for (Condition Fact : Facts) {
    if (Fact->Shape != Kind::Zero)
      continue;
    for (const Monomial &Part : reverse(Fact->Value->Sum)) {
      if (Part.Factors.size() != 1 || magnitude(Part.Coefficient) != 1 ||
          !Part.Factors[0]->isSymbol())
        continue;
      const Atom *Symbol = Part.Factors[0];
      const Term Value = Symbol->Alone - Fact->Value * Part.Coefficient;
      if (is_contained(Value->Mentions, Symbol))
        continue;
      Rewrite Solved;
      Solved.replace(Symbol, Value);
      Conjunction Rest;
      for (Condition Other : Facts)
        addConjuncts(Rest, Solved(Other));
      if (Symbol->Bounds.Low > -Huge)
        addConjuncts(Rest, Value >= Symbol->Bounds.Low);
      if (Symbol->Bounds.High < Huge)
        addConjuncts(Rest, Value <= Symbol->Bounds.High);
      Facts = std::move(Rest);
      return true;
    }
  }
  return false;
}

class CaseSplit {
public:
  bool contradicts(Conjunction Facts) {
    // A case costs about as much as it has facts.
    constexpr unsigned MaxCases = 48, MaxFactsInAllCases = 400;
    FactsSeen += Facts.size();
    if (++Cases > MaxCases || FactsSeen > MaxFactsInAllCases)
      return false;
    while (solveEquation(Facts)) {
    }
    Valuation Ranges;
    if (!Ranges.tighten(Facts) || Elimination(Facts, Ranges).contradicts())
      return true;
    for (Condition Fact : Facts)
      if (const SmallVector<Condition> Sides = sidesOf(Fact, Ranges);
          !Sides.empty())
        return all_of(Sides, [&](Condition Side) {
          return contradicts(assuming(Side, Fact, Facts));
        });
    return false;
  }

private:
  static SmallVector<Condition> sidesOf(Condition Fact,
                                        const Valuation &Ranges) {
    if (const Condition Test = firstChoice(Fact); Test.node())
      return {Test, !Test};
    if (Ranges.of(Fact) == true)
      return {};
    if (Fact->Shape == Kind::NonZero)
      return {Fact->Value >= 1, Fact->Value <= -1};
    return SmallVector<Condition>(Fact->Parts.begin(), Fact->Parts.end());
  }

  static Conjunction assuming(Condition Side, Condition Split,
                              const Conjunction &Facts) {
    const bool Settled = !firstChoice(Split).node();
    Rewrite Within;
    Within.assume(Side);
    Conjunction Rest;
    for (Condition Fact : Facts) {
      if (Fact != Split || !Settled)
        addConjuncts(Rest, Within(Fact));
      if (Fact == Split)
        addConjuncts(Rest, Side);
    }
    return Rest;
  }

  unsigned Cases = 0, FactsSeen = 0;
};

} // namespace

bool contradict(ArrayRef<Condition> Conditions) {
  // Fewer facts prove less, and never anything false.
  constexpr size_t MaxFacts = 40;
  Conjunction Facts;
  for (Condition Each : Conditions)
    if (Facts.size() < MaxFacts)
      addConjuncts(Facts, Each);
  Facts.truncate(std::min(Facts.size(), MaxFacts));
  const Valuation AsCreated;
  Fingerprint Question(Facts, AsCreated);
  Question.addOrderOfCreation();
  return recall<bool>(
      Question, [&] { return CaseSplit().contradicts(std::move(Facts)); });
}

} // namespace cuda_tidy::symbolic
