#include "symbolic/Valuation.h"

#include "llvm/ADT/bit.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

using Kind = Predicate::Kind;

Valuation::Setting &Valuation::settingOf(const Atom *Symbol) const {
  Setting &Own = Given.try_emplace(Symbol, Symbol->Bounds).first->second;
  if (!Own.Bit)
    Own.Bit = SymbolsMet++ % Bits;
  return Own;
}

void Valuation::set(const Atom *Symbol, Range Bounds) {
  Setting &Own = settingOf(Symbol);
  if (std::exchange(Own.Bounds, Bounds) != Bounds)
    ChangedAt[*Own.Bit] = ++Version;
}

void Valuation::forgetResults() {
  Cache.clear();
  SymbolsMet = 0;
  for (Setting &Each : make_second_range(Given))
    Each.Bit.reset();
}

bool Valuation::isCurrent(Reads Earlier) const {
  if (Earlier.Version == Version)
    return true;
  for (uint64_t Left = Earlier.Symbols; Left; Left &= Left - 1)
    if (ChangedAt[countr_zero(Left)] > Earlier.Version)
      return false;
  return Earlier.Version > 0;
}

template <typename Evaluation>
Range Valuation::cached(const void *Node, Evaluation Evaluate) const {
  if (const auto Known = Cache.find(Node);
      Known != Cache.end() && isCurrent(Known->second.From)) {
    Known->second.From.Version = Version;
    SymbolsRead |= Known->second.From.Symbols;
    return Known->second.Bounds;
  }
  const uint64_t ReadBefore = std::exchange(SymbolsRead, 0);
  const Range Result = Evaluate();
  Cache[Node] = {Result, {SymbolsRead, Version}};
  SymbolsRead |= ReadBefore;
  return Result;
}

Range Valuation::of(const Atom *Factor) const {
  if (!Factor->isSymbol())
    return cached(Factor, [&] { return ofCompound(Factor); });
  const Setting &Own = settingOf(Factor);
  SymbolsRead |= uint64_t(1) << *Own.Bit;
  return Own.Bounds;
}

Range Valuation::ofCompound(const Atom *Factor) const {
  Range Result;
  if (Factor->Shape == Atom::Kind::Quotient)
    Result = of(Factor->First) / of(Factor->Second);
  else if (Factor->Shape == Atom::Kind::Remainder)
    Result = of(Factor->First) % of(Factor->Second);
  else if (const std::optional<bool> Test = of(Factor->Test))
    Result = of(*Test ? Factor->First : Factor->Second);
  else
    Result = hull(of(Factor->First), of(Factor->Second));
  const Range Both = intersection(Result, Factor->Bounds);
  return Both.isEmpty() ? Result : Both;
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

Range Valuation::truthOf(Condition Test) const {
  constexpr Range Either{0, 1};
  if (Test->isComparison()) {
    const Range Bounds = of(Test->Value);
    if (Test->Shape == Kind::NonNegative)
      return {Bounds.Low >= 0, Bounds.High >= 0};
    if (Bounds.contains(0) && !Bounds.isPoint())
      return Either;
    return Range::of(Bounds.contains(0) == (Test->Shape == Kind::Zero));
  }
  const bool Decisive = Test->Shape == Kind::Any;
  Range Result = Range::of(!Decisive);
  for (Condition Part : Test->Parts) {
    const std::optional<bool> Holds = of(Part);
    if (Holds == Decisive)
      return Range::of(Decisive);
    if (!Holds)
      Result = Either;
  }
  return Result;
}

std::optional<bool> Valuation::of(Condition Test) const {
  // A comparison of symbols is cheaper to evaluate than to look up.
  const Range Truth = Test->isComparison() && Test->Value->Depth == 0
                          ? truthOf(Test)
                          : cached(Test.node(), [&] { return truthOf(Test); });
  return Truth.Low == Truth.High ? std::optional(Truth.Low == 1) : std::nullopt;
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
  SmallVector<Reads, 32> Visits(Facts.size());
  bool Changed = true;
  for (unsigned Round = 0; Round < MaxRounds && Changed; ++Round) {
    Changed = false;
    for (auto [Fact, Last] : zip(Facts, Visits)) {
      if (isCurrent(Last))
        continue;
      Last.Version = Version;
      SymbolsRead = 0;
      if (!tighten(Fact, Changed))
        return false;
      Last.Symbols = SymbolsRead;
    }
  }
  return true;
}

} // namespace cuda_tidy::symbolic
