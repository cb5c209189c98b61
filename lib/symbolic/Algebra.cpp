// Arithmetic on terms. Conditions.cpp has the logic.

#include "symbolic/Algebra.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

static bool earlier(const Atom *Left, const Atom *Right) {
  return Left->Id < Right->Id;
}

void addSymbols(Symbols &Into, ArrayRef<const Atom *> More) {
  if (Into.empty() || (!More.empty() && earlier(Into.back(), More.front())))
    if (is_sorted(More, earlier))
      return Into.append(More.begin(), More.end());
  for (const Atom *Symbol : More)
    if (auto *At = lower_bound(Into, Symbol, earlier);
        At == Into.end() || *At != Symbol)
      Into.insert(At, Symbol);
}

bool shareSymbol(ArrayRef<const Atom *> Left, ArrayRef<const Atom *> Right) {
  return any_of(Left, [&](const Atom *Symbol) {
    return std::binary_search(Right.begin(), Right.end(), Symbol, earlier);
  });
}

/// Much cheaper than hash_combine, which was a tenth of all arithmetic.
static size_t hashOf(ArrayRef<Monomial> Sum) {
  constexpr uint64_t Odd = 0x9e3779b97f4a7c15;
  uint64_t Hash = 0;
  for (const Monomial &Part : Sum) {
    Hash =
        (llvm::rotl(Hash, 29) ^ static_cast<uint64_t>(Part.Coefficient)) * Odd;
    for (const Atom *Factor : Part.Factors)
      Hash = (llvm::rotl(Hash, 29) + Factor->Id) * Odd;
  }
  return Hash >> 32;
}

std::optional<Integer> Term::constant() const {
  if (Node->Sum.empty())
    return 0;
  if (Node->Sum.back().Factors.empty())
    return Node->Sum.back().Coefficient;
  return std::nullopt;
}

const Atom *Term::atom() const {
  const ArrayRef<Monomial> Sum = Node->Sum;
  const bool Alone =
      Sum.size() == 1 && Sum[0].Coefficient == 1 && Sum[0].Factors.size() == 1;
  return Alone ? Sum[0].Factors[0] : nullptr;
}

Algebra::Algebra() : SmallNumbers(257) {
  True = intern({.Shape = Predicate::Kind::All});
  False = intern({.Shape = Predicate::Kind::Any});
}

Term Algebra::number(Integer Value) {
  if (Value < 0 || Value >= Integer(SmallNumbers.size()))
    return sum({{Value, {}}});
  Term &Cached = SmallNumbers[static_cast<size_t>(Value)];
  if (!Cached)
    Cached = sum({{Value, {}}});
  return Cached;
}

Term Algebra::add(Atom Draft) {
  Atom *New = new (Atoms.Allocate()) Atom(std::move(Draft));
  New->Id = AtomsById.size();
  AtomsById.push_back(New);
  if (New->isSymbol())
    New->Mentions = {New};
  New->Alone = Term(new (Polynomials.Allocate()) Polynomial{
      this, New->Depth, {{1, {New}}}, New->Bounds, New->Mentions});
  return New->Alone;
}

Term Algebra::symbol(Range Bounds, Provenance Source) {
  return add({.Bounds = Bounds, .Source = Source});
}

void Algebra::reclassify(const Atom *Symbol, Provenance Source) {
  AtomsById[Symbol->Id]->Source = Source;
}

Term Algebra::giveUp(Range Bounds) {
  HitLimit = true;
  return symbol(Bounds, Provenance::Unknown);
}

static bool comesFirst(const Monomial &Left, const Monomial &Right) {
  return std::lexicographical_compare(Left.Factors.begin(), Left.Factors.end(),
                                      Right.Factors.begin(),
                                      Right.Factors.end(), earlier);
}

static bool isTooLarge(const Monomial &Part) {
  constexpr Integer MaxCoefficient = Integer(1) << 94;
  return magnitude(Part.Coefficient) > MaxCoefficient;
}

Term Algebra::sum(SmallVector<Monomial, 8> Parts) {
  if (any_of(Parts, isTooLarge))
    return giveUp({});
  if (!is_sorted(Parts, comesFirst))
    llvm::sort(Parts, comesFirst);
  for (size_t At = 1; At < Parts.size(); ++At)
    if (Parts[At].Factors == Parts[At - 1].Factors)
      Parts[At].Coefficient += std::exchange(Parts[At - 1].Coefficient, 0);
  erase_if(Parts, [](const Monomial &Part) { return Part.Coefficient == 0; });
  return intern(Parts);
}

Term Algebra::linear(Term Left, Integer Scale, Term Right, Integer Constant) {
  SmallVector<Monomial, 8> Parts;
  const auto Append = [&](const Monomial &Part, Integer Times) {
    const Integer Coefficient = saturatingProduct(Part.Coefficient, Times);
    if (!Parts.empty() && Parts.back().Factors == Part.Factors)
      Parts.back().Coefficient += Coefficient;
    else
      Parts.push_back({Coefficient, Part.Factors});
    if (Parts.back().Coefficient == 0)
      Parts.pop_back();
  };
  Append({Constant, {}}, 1);
  const Monomial *Next = Left->Sum.begin();
  for (const Monomial &Part : Right->Sum) {
    while (Next != Left->Sum.end() && !comesFirst(Part, *Next))
      Append(*Next++, 1);
    Append(Part, Scale);
  }
  while (Next != Left->Sum.end())
    Append(*Next++, 1);
  return any_of(Parts, isTooLarge) ? giveUp({}) : intern(Parts);
}

Term Algebra::intern(ArrayRef<Monomial> Parts) {
  if (Parts.size() == 1 && Parts[0].Coefficient == 1 &&
      Parts[0].Factors.size() == 1)
    return Parts[0].Factors[0]->Alone;
  auto &Alike = PolynomialIndex[keyOf(hashOf(Parts))];
  for (const Polynomial *Known : Alike)
    if (ArrayRef(Known->Sum) == Parts)
      return Term(Known);
  Polynomial &Draft = *new (Polynomials.Allocate()) Polynomial{
      .Owner = this, .Sum = SmallVector<Monomial, 1>(Parts)};

  bool TooLarge = Draft.Sum.size() > MaxMonomials;
  Draft.Bounds = Range::of(0);
  for (const Monomial &Part : Draft.Sum) {
    Range Product = Range::of(Part.Coefficient);
    for (const Atom *Factor : Part.Factors) {
      Product = Product * Factor->Bounds;
      Draft.Depth = std::max(Draft.Depth, Factor->Depth);
      addSymbols(Draft.Mentions, Factor->Mentions);
    }
    Draft.Bounds = Draft.Bounds + Product;
    TooLarge |= Part.Factors.size() > MaxDegree;
  }
  if (TooLarge || Draft.Mentions.size() > MaxSymbols || Draft.Depth > MaxDepth)
    return giveUp(Draft.Bounds);
  Alike.push_back(&Draft);
  return Term(&Draft);
}

Term Algebra::compound(Atom::Kind Shape, Term First, Term Second,
                       Condition Test, Range Bounds) {
  if (Bounds.isPoint())
    return number(Bounds.Low);
  Atom Draft{.Shape = Shape,

             .Depth = std::max(First->Depth, Second->Depth) + 1,
             .Bounds = Bounds,
             .First = First,
             .Second = Second,
             .Test = Test};
  auto &Alike =
      AtomIndex[keyOf(hash_combine(First.node(), Second.node(), Test.node()))];
  for (const Atom *Known : Alike)
    if (Known->Shape == Shape && Known->First == First &&
        Known->Second == Second && Known->Test == Test)
      return Known->Alone;
  Draft.Mentions = First->Mentions;
  addSymbols(Draft.Mentions, Second->Mentions);
  if (Test.node()) {
    addSymbols(Draft.Mentions, Test->Mentions);
    Draft.Depth = std::max(Draft.Depth, Test->Depth + 1);
  }
  if (Draft.Mentions.size() > MaxSymbols || Draft.Depth > MaxDepth)
    return giveUp(Bounds);
  const Term New = add(std::move(Draft));
  Alike.push_back(New.atom());
  return New;
}

Term operator+(Term Left, Term Right) {
  if (Right->Sum.empty())
    return Left;
  return Left->Sum.empty() ? Right : Left->Owner->linear(Left, 1, Right);
}

Term operator-(Term Left, Term Right) {
  return Right->Sum.empty() ? Left : Left->Owner->linear(Left, -1, Right);
}

Term operator*(Term Left, Term Right) {
  if (const std::optional<Integer> Scale = Right.constant())
    return Left * *Scale;
  if (const std::optional<Integer> Scale = Left.constant())
    return Right * *Scale;
  SmallVector<Monomial, 8> Parts;
  for (const Monomial &First : Left->Sum)
    for (const Monomial &Second : Right->Sum) {
      Monomial &Product = Parts.emplace_back();
      Product.Coefficient =
          saturatingProduct(First.Coefficient, Second.Coefficient);
      std::merge(First.Factors.begin(), First.Factors.end(),
                 Second.Factors.begin(), Second.Factors.end(),
                 std::back_inserter(Product.Factors), earlier);
    }
  return Left->Owner->sum(std::move(Parts));
}

Term operator+(Term Left, Integer Right) {
  if (Right == 0)
    return Left;
  return Left->Owner->linear(Left, 0, Left->Owner->number(0), Right);
}
Term operator-(Term Left, Integer Right) { return Left + -Right; }
Term operator*(Term Left, Integer Right) {
  return Right == 1 ? Left
                    : Left->Owner->linear(Left->Owner->number(0), Right, Left);
}

std::optional<Term> divideExactly(Term Dividend, Term Divisor) {
  Algebra &Terms = *Dividend->Owner;
  if (Dividend == Divisor && !Divisor.is(0))
    return Terms.number(1);
  if (Divisor->Sum.size() != 1)
    return std::nullopt;
  const Monomial &By = Divisor->Sum[0];
  SmallVector<Monomial, 8> Parts;
  for (const Monomial &Part : Dividend->Sum) {
    Monomial &Quotient = Parts.emplace_back();
    Quotient.Coefficient = Part.Coefficient / By.Coefficient;
    std::set_difference(Part.Factors.begin(), Part.Factors.end(),
                        By.Factors.begin(), By.Factors.end(),
                        std::back_inserter(Quotient.Factors), earlier);
    if (Part.Coefficient % By.Coefficient != 0 ||
        Quotient.Factors.size() + By.Factors.size() != Part.Factors.size())
      return std::nullopt;
  }
  return Terms.sum(std::move(Parts));
}

Term operator/(Term Left, Term Right) {
  if (const std::optional<Term> Exact = divideExactly(Left, Right))
    return *Exact;
  return Left->Owner->compound(Atom::Kind::Quotient, Left, Right, {},
                               Left->Bounds / Right->Bounds);
}

Term operator%(Term Left, Term Right) {
  if (divideExactly(Left, Right))
    return Left->Owner->number(0);
  if (Left->Bounds.Low >= 0 && Left->Bounds.High < Right->Bounds.Low)
    return Left;
  return Left->Owner->compound(Atom::Kind::Remainder, Left, Right, {},
                               Left->Bounds % Right->Bounds);
}

/// The value of Branch where Test holds, if Branch selects on the same test.
static Term within(Condition Test, Term Branch) {
  const Atom *Inner = Branch.atom();
  if (!Inner || Inner->Shape != Atom::Kind::Select)
    return Branch;
  if (Inner->Test == Test)
    return Inner->First;
  return Inner->Test == !Test ? Inner->Second : Branch;
}

Term select(Condition Test, Term Then, Term Else) {
  if (Test.isTrue() || Then == Else)
    return Then;
  if (Test.isFalse())
    return Else;
  // One of a test and its negation stands for both.
  const Condition Opposite = !Test;
  if (Opposite->Id < Test->Id && !Opposite == Test)
    return select(Opposite, Else, Then);
  Then = within(Test, Then);
  Else = within(Opposite, Else);
  if (Then == Else)
    return Then;

  const Range First = Then->Bounds, Second = Else->Bounds;
  Range Bounds = hull(First, Second);
  if (Test->Shape == Predicate::Kind::NonNegative &&
      (shareSymbol(Then->Mentions, Test->Mentions) ||
       shareSymbol(Else->Mentions, Test->Mentions))) {
    if (Test == (Then <= Else) || Test == (Then < Else))
      Bounds.High = std::min(First.High, Second.High);
    else if (Test == (Then >= Else) || Test == (Then > Else))
      Bounds.Low = std::max(First.Low, Second.Low);
  }
  return Then->Owner->compound(Atom::Kind::Select, Then, Else, Test, Bounds);
}

Term minimum(Term Left, Term Right) {
  return select(Left <= Right, Left, Right);
}

Term maximum(Term Left, Term Right) {
  return select(Left >= Right, Left, Right);
}

} // namespace cuda_tidy::symbolic
