// Builds conditions in a normal form, with negation pushed into comparisons.

#include "symbolic/Algebra.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

using Kind = Predicate::Kind;

bool Condition::isTrue() const {
  return Node->Shape == Kind::All && Node->Parts.empty();
}

bool Condition::isFalse() const {
  return Node->Shape == Kind::Any && Node->Parts.empty();
}

Condition Algebra::intern(Predicate Draft) {
  hash_code Hash = hash_value(Draft.Value.node());
  for (Condition Part : Draft.Parts)
    Hash = hash_combine(Hash, Part->Id);
  auto &Alike = PredicateIndex[keyOf(Hash)];
  for (const Predicate *Known : Alike)
    if (Known->Shape == Draft.Shape && Known->Value == Draft.Value &&
        Known->Parts == Draft.Parts)
      return Condition(Known);
  Draft.Owner = this;
  Draft.Id = PredicateCount++;
  if (Draft.Value) {
    Draft.Mentions = Draft.Value->Mentions;
    Draft.Depth = Draft.Value->Depth;
  }
  for (Condition Part : Draft.Parts) {
    addSymbols(Draft.Mentions, Part->Mentions);
    Draft.Depth = std::max(Draft.Depth, Part->Depth + 1);
  }
  if (Draft.Mentions.size() > MaxSymbols || Draft.Depth > MaxDepth)
    return giveUp({0, 1}) >= 1;
  Predicate &Node = *new (Predicates.Allocate()) Predicate(std::move(Draft));
  Alike.push_back(&Node);
  return Condition(&Node);
}

/// "flag ? 1 : 0" compared with a number is a question about the flag.
static std::optional<Condition> compareBranches(Kind Shape, Term Value) {
  const Monomial &Last = Value->Sum.back();
  if (Last.Factors.size() != 1 ||
      Value->Sum.size() > (Value->Sum.front().Factors.empty() ? 2U : 1U))
    return std::nullopt;
  const Atom &Choice = *Last.Factors[0];
  if (Choice.Shape != Atom::Kind::Select ||
      !(Choice.First.constant() || Choice.Second.constant()))
    return std::nullopt;
  const Integer Offset = Value->Sum.size() == 2 ? Value->Sum[0].Coefficient : 0;
  const auto Compare = [&](Term Branch) {
    return Value->Owner->compare(Shape, Branch * Last.Coefficient + Offset);
  };
  return select(Choice.Test, Compare(Choice.First), Compare(Choice.Second));
}

Condition Algebra::compare(Kind Shape, Term Value) {
  const Range Bounds = Value->Bounds;
  const bool WantsZero = Shape == Kind::Zero;
  if (Shape == Kind::NonNegative) {
    if (Bounds.Low >= 0 || Bounds.High < 0)
      return truth(Bounds.Low >= 0);
  } else if (!Bounds.contains(0) || Bounds.isPoint()) {
    return truth(Bounds.contains(0) == WantsZero);
  } else if (Bounds.Low == 0) {
    return WantsZero ? Value <= 0 : Value >= 1;
  } else if (Bounds.High == 0) {
    return WantsZero ? Value >= 0 : Value <= -1;
  }
  if (const std::optional<Condition> Split = compareBranches(Shape, Value))
    return *Split;

  Integer Scale = 0;
  for (const Monomial &Part : Value->Sum)
    if (!Part.Factors.empty())
      Scale = greatestCommonDivisor(Scale, Part.Coefficient);
  if (Shape != Kind::NonNegative && Value->Sum.back().Coefficient < 0)
    Scale = -Scale;
  if (Scale == 1)
    return intern({.Shape = Shape, .Value = Value});
  SmallVector<Monomial, 8> Parts(Value->Sum.begin(), Value->Sum.end());
  for (Monomial &Part : Parts) {
    if (Shape != Kind::NonNegative && Part.Coefficient % Scale != 0)
      return truth(!WantsZero);
    Part.Coefficient = floorDivide(Part.Coefficient, Scale);
  }
  return compare(Shape, sum(std::move(Parts)));
}

Condition Algebra::combine(Kind Shape, ArrayRef<Condition> Parts) {
  const Condition Decisive = truth(Shape == Kind::Any);
  Predicate Draft{.Shape = Shape};
  for (Condition Part : Parts) {
    if (Part == Decisive)
      return Decisive;
    if (Part->Shape == Shape)
      append_range(Draft.Parts, Part->Parts);
    else
      Draft.Parts.push_back(Part);
  }
  llvm::sort(Draft.Parts, [](Condition Left, Condition Right) {
    return Left->Id < Right->Id;
  });
  Draft.Parts.erase(llvm::unique(Draft.Parts), Draft.Parts.end());
  if (Draft.Parts.size() == 1)
    return Draft.Parts[0];
  for (Condition Part : Parts)
    if ((Part->isComparison() || Part->Negation) &&
        is_contained(Draft.Parts, !Part))
      return Decisive;
  return intern(std::move(Draft));
}

Condition Algebra::all(ArrayRef<Condition> Parts) {
  return combine(Kind::All, Parts);
}

Condition Algebra::any(ArrayRef<Condition> Parts) {
  return combine(Kind::Any, Parts);
}

static Condition negate(Condition Test) {
  Algebra &Terms = *Test->Owner;
  if (Test->Shape == Kind::NonNegative)
    return Test->Value <= -1;
  if (Test->isComparison())
    return Terms.compare(Test->Shape == Kind::Zero ? Kind::NonZero : Kind::Zero,
                         Test->Value);
  SmallVector<Condition> Parts;
  for (Condition Part : Test->Parts)
    Parts.push_back(!Part);
  return Test->Shape == Kind::All ? Terms.any(Parts) : Terms.all(Parts);
}

Condition operator!(Condition Test) {
  if (!Test->Negation) {
    Test->Negation = negate(Test).node();
    if (!Test->Negation->Negation && !Test->Negation->Mentions.empty())
      Test->Negation->Negation = Test.node();
  }
  return Condition(Test->Negation);
}

Condition operator&&(Condition Left, Condition Right) {
  return Left.isTrue() ? Right : Left->Owner->all({Left, Right});
}

Condition operator||(Condition Left, Condition Right) {
  return Left.isFalse() ? Right : Left->Owner->any({Left, Right});
}

Condition select(Condition Test, Condition Then, Condition Else) {
  if (Then == Else)
    return Then;
  if (Then.isTrue())
    return Test || Else;
  if (Else.isTrue())
    return !Test || Then;
  return (Test && Then) || (!Test && Else);
}

Condition operator>=(Term Left, Term Right) {
  return Left->Owner->compare(Kind::NonNegative, Left - Right);
}

Condition operator>=(Term Left, Integer Right) {
  return Left->Owner->compare(Kind::NonNegative, Left - Right);
}

Condition operator<=(Term Left, Integer Right) {
  Algebra &Terms = *Left->Owner;
  return Terms.compare(Kind::NonNegative,
                       Terms.linear(Terms.number(0), -1, Left, Right));
}

Condition operator>(Term Left, Term Right) {
  Algebra &Terms = *Left->Owner;
  return Terms.compare(Kind::NonNegative, Terms.linear(Left, -1, Right, -1));
}

Condition equals(Term Left, Term Right) {
  return Left->Owner->compare(Kind::Zero, Left - Right);
}

Condition equals(Term Left, Integer Right) {
  return equals(Left, Left->Owner->number(Right));
}

Term asTerm(Condition Test) {
  return select(Test, Test->Owner->number(1), Test->Owner->number(0));
}

} // namespace cuda_tidy::symbolic
