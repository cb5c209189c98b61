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

static size_t hashOf(ArrayRef<Monomial> Sum) {
  hash_code Hash = 0;
  for (const Monomial &Part : Sum)
    Hash = hash_combine(
        Hash, static_cast<uint64_t>(Part.Coefficient),
        hash_combine_range(Part.Factors.begin(), Part.Factors.end()));
  return Hash;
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

Term Algebra::symbol(Range Bounds, Knowledge Known) {
  Atom &Symbol = Atoms.emplace_back();
  Symbol.Id = Atoms.size() - 1;
  Symbol.Bounds = Bounds;
  Symbol.Known = Known;
  Symbol.Mentions = {&Symbol};
  return term(&Symbol);
}

void Algebra::reclassify(const Atom *Symbol, Knowledge Known) {
  Atoms[Symbol->Id].Known = Known;
}

Term Algebra::term(const Atom *Factor) { return sum({{1, {Factor}}}); }

Term Algebra::giveUp(Range Bounds) {
  HitLimit = true;
  return symbol(Bounds, Knowledge::Lost);
}

static void collectLikeTerms(SmallVectorImpl<Monomial> &Parts) {
  llvm::sort(Parts, [](const Monomial &Left, const Monomial &Right) {
    return std::lexicographical_compare(
        Left.Factors.begin(), Left.Factors.end(), Right.Factors.begin(),
        Right.Factors.end(), earlier);
  });
  for (size_t At = 1; At < Parts.size(); ++At)
    if (Parts[At].Factors == Parts[At - 1].Factors)
      Parts[At].Coefficient += std::exchange(Parts[At - 1].Coefficient, 0);
  erase_if(Parts, [](const Monomial &Part) { return Part.Coefficient == 0; });
}

Term Algebra::sum(SmallVector<Monomial, 1> Parts) {
  constexpr Integer MaxCoefficient = Integer(1) << 94;
  if (any_of(Parts, [](const Monomial &Part) {
        return magnitude(Part.Coefficient) > MaxCoefficient;
      }))
    return giveUp({});
  collectLikeTerms(Parts);
  auto &Alike = PolynomialIndex[keyOf(hashOf(Parts))];
  for (const Polynomial *Known : Alike)
    if (Known->Sum == Parts)
      return Term(Known);
  Polynomial Draft{.Owner = this, .Sum = std::move(Parts)};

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
  Polynomial &Node = Polynomials.emplace_back(std::move(Draft));
  Alike.push_back(&Node);
  return Term(&Node);
}

Term Algebra::compound(Atom::Kind Shape, Term First, Term Second,
                       Condition Test, Range Bounds) {
  if (Bounds.isPoint())
    return number(Bounds.Low);
  Atom Draft{.Shape = Shape,
             .Id = static_cast<unsigned>(Atoms.size()),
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
      return term(Known);
  Draft.Mentions = First->Mentions;
  addSymbols(Draft.Mentions, Second->Mentions);
  if (Test.node()) {
    addSymbols(Draft.Mentions, Test->Mentions);
    Draft.Depth = std::max(Draft.Depth, Test->Depth + 1);
  }
  Atom &Node = Atoms.emplace_back(std::move(Draft));
  Alike.push_back(&Node);
  return term(&Node);
}

Term operator+(Term Left, Term Right) {
  if (Right->Sum.empty())
    return Left;
  if (Left->Sum.empty())
    return Right;
  SmallVector<Monomial, 1> Parts = Left->Sum;
  append_range(Parts, Right->Sum);
  return Left->Owner->sum(std::move(Parts));
}

Term operator-(Term Left, Term Right) {
  SmallVector<Monomial, 1> Parts = Left->Sum;
  for (const Monomial &Part : Right->Sum)
    Parts.push_back({-Part.Coefficient, Part.Factors});
  return Left->Owner->sum(std::move(Parts));
}

Term operator*(Term Left, Term Right) {
  if (Right.is(1))
    return Left;
  SmallVector<Monomial, 1> Parts;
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
  return Left + Left->Owner->number(Right);
}
Term operator-(Term Left, Integer Right) { return Left + -Right; }
Term operator*(Term Left, Integer Right) {
  return Left * Left->Owner->number(Right);
}

std::optional<Term> divideExactly(Term Dividend, Term Divisor) {
  Algebra &Terms = *Dividend->Owner;
  if (Dividend == Divisor && !Divisor.is(0))
    return Terms.number(1);
  if (Divisor->Sum.size() != 1)
    return std::nullopt;
  const Monomial &By = Divisor->Sum[0];
  SmallVector<Monomial, 1> Parts;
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
  if (Test->Shape == Predicate::Kind::NonNegative) {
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
