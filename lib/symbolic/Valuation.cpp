#include "symbolic/Valuation.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

using Kind = Predicate::Kind;

void Valuation::set(const Atom *Symbol, Range Bounds) {
  Given[Symbol] = Bounds;
  ++Version;
}

Range Valuation::of(const Atom *Factor) const {
  const auto Found = Given.find(Factor);
  const Range Bounds = Found == Given.end() ? Factor->Bounds : Found->second;
  if (Factor->isSymbol())
    return Bounds;
  if (const Cached Known = Cache.lookup(Factor); Known.Version == Version)
    return Known.Bounds;

  Range Result;
  if (Factor->Shape == Atom::Kind::Quotient)
    Result = of(Factor->First) / of(Factor->Second);
  else if (Factor->Shape == Atom::Kind::Remainder)
    Result = of(Factor->First) % of(Factor->Second);
  else if (const std::optional<bool> Test = of(Factor->Test))
    Result = of(*Test ? Factor->First : Factor->Second);
  else
    Result = hull(of(Factor->First), of(Factor->Second));
  if (const Range Both = intersection(Result, Bounds); !Both.isEmpty())
    Result = Both;
  Cache[Factor] = {Version, Result};
  return Result;
}

Range Valuation::of(const Monomial &Part) const {
  if (Part.Factors.empty())
    return Range::of(Part.Coefficient);
  Range Product = of(Part.Factors[0]);
  if (Part.Coefficient != 1)
    Product = Range::of(Part.Coefficient) * Product;
  for (const Atom *Factor : drop_begin(Part.Factors))
    Product = Product * of(Factor);
  return Product;
}

Range Valuation::of(Term Value) const {
  Work += Value->Sum.size();
  Range Total = Range::of(0);
  for (const Monomial &Part : Value->Sum)
    Total = Total + of(Part);
  return Total;
}

std::optional<bool> Valuation::of(Condition Test) const {
  if (Test->isComparison()) {
    const Range Bounds = of(Test->Value);
    if (Test->Shape == Kind::NonNegative)
      return Bounds.Low >= 0 || Bounds.High < 0 ? std::optional(Bounds.Low >= 0)
                                                : std::nullopt;
    if (Bounds.contains(0) && !Bounds.isPoint())
      return std::nullopt;
    return Bounds.contains(0) == (Test->Shape == Kind::Zero);
  }

  Cached Known = Cache.lookup(Test.node());
  if (Known.Version != Version) {
    const bool Decisive = Test->Shape == Kind::Any;
    Known = {Version, Range::of(!Decisive)};
    for (Condition Part : Test->Parts) {
      const std::optional<bool> Holds = of(Part);
      if (Holds == Decisive) {
        Known.Bounds = Range::of(Decisive);
        break;
      }
      if (!Holds)
        Known.Bounds = {0, 1};
    }
    Cache[Test.node()] = Known;
  }
  return Known.Bounds.isPoint() ? std::optional(Known.Bounds.Low == 1)
                                : std::nullopt;
}

bool Valuation::tightenAtLeastZero(Term Value, bool &Changed) {
  // Narrowing one monomial from below leaves its highest value as it was.
  SmallVector<Integer, 8> Highs;
  Integer Total = 0;
  unsigned Unbounded = 0;
  for (const Monomial &Part : Value->Sum) {
    const Integer High = Highs.emplace_back(of(Part).High);
    Unbounded += High == Huge;
    Total += High == Huge ? 0 : High;
  }
  for (const auto [Part, High] : zip(Value->Sum, Highs)) {
    const Integer Others = High == Huge ? Total : Total - High;
    if (Unbounded > (High == Huge) || Others >= Huge)
      continue;
    for (const Atom *const &Factor : Part.Factors) {
      Range Scale = Range::of(Part.Coefficient);
      for (const Atom *const &Other : Part.Factors)
        if (&Other != &Factor)
          Scale = Scale * of(Other);
      // Scale * Factor >= -Others
      const Range Before = of(Factor);
      Range After = Before;
      if (Scale.isPoint() && Scale.Low > 0)
        After.Low = std::max(After.Low, -floorDivide(Others, Scale.Low));
      else if (Scale.High < 0 && (Scale.isPoint() || Others >= 0))
        After.High = std::min(After.High, floorDivide(Others, -Scale.High));
      if (After.isEmpty())
        return false;
      if (After != Before && Factor->isSymbol()) {
        set(Factor, After);
        Changed = true;
      }
    }
  }
  return true;
}

bool Valuation::tighten(Condition Fact, bool &Changed) {
  if (const std::optional<bool> Holds = of(Fact))
    return *Holds;
  switch (Fact->Shape) {
  case Kind::NonNegative:
    return tightenAtLeastZero(Fact->Value, Changed);
  case Kind::Zero:
    return tightenAtLeastZero(Fact->Value, Changed) &&
           tightenAtLeastZero(Fact->Value * -1, Changed);
  case Kind::NonZero:
    if (of(Fact->Value).Low == 0)
      return tightenAtLeastZero(Fact->Value - 1, Changed);
    return of(Fact->Value).High != 0 ||
           tightenAtLeastZero(Fact->Value * -1 - 1, Changed);
  case Kind::All:
    return all_of(Fact->Parts,
                  [&](Condition Part) { return tighten(Part, Changed); });
  case Kind::Any:
    break;
  }

  // Each symbol lies where one of the alternatives allows it to.
  SmallVector<Condition> Open;
  copy_if(Fact->Parts, std::back_inserter(Open),
          [&](Condition Part) { return of(Part) != false; });
  if (Open.size() == 1)
    return tighten(Open[0], Changed);
  if (Fact->Mentions.size() != 1 || Fact->Depth > 2)
    return true;
  const Atom *Symbol = Fact->Mentions[0];
  const Range Before = of(Symbol);
  Range After{Huge, -Huge};
  for (Condition Part : Open) {
    if (bool Ignored = false; tighten(Part, Ignored))
      After = hull(After, of(Symbol));
    set(Symbol, Before);
  }
  if (After.isEmpty())
    return false;
  set(Symbol, After);
  Changed |= After != Before;
  return true;
}

bool Valuation::tighten(ArrayRef<Condition> Facts) {
  // "a < b, b < a" would creep towards its contradiction one step a round.
  constexpr unsigned MaxRounds = 5;
  bool Changed = true;
  for (unsigned Round = 0; Round < MaxRounds && Changed; ++Round) {
    Changed = false;
    for (Condition Fact : Facts)
      if (!tighten(Fact, Changed))
        return false;
  }
  return true;
}

} // namespace cuda_tidy::symbolic
