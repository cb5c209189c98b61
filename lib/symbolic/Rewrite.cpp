#include "symbolic/Rewrite.h"

#include "symbolic/Algebra.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

Rewrite &Rewrite::replace(const Atom *Old, Term New) {
  Atoms[Old] = New;
  addSymbols(Affected, Old->Mentions);
  return *this;
}

Rewrite &Rewrite::assume(Condition Test) {
  Conditions[Test.node()] = Test->Owner->truth(true);
  Conditions[(!Test).node()] = Test->Owner->truth(false);
  addSymbols(Affected, Test->Mentions);
  if (Test->Shape == Predicate::Kind::All)
    for (Condition Part : Test->Parts)
      assume(Part);
  return *this;
}

Term Rewrite::atom(const Atom *Factor) {
  if (const Term Known = Atoms.lookup(Factor))
    return Known;
  if (Factor->isSymbol() || !shareSymbol(Factor->Mentions, Affected))
    return Factor->Alone;
  const Term First = (*this)(Factor->First), Second = (*this)(Factor->Second);
  Term Result;
  if (Factor->Shape == Atom::Kind::Select)
    Result = select((*this)(Factor->Test), First, Second);
  else
    Result =
        Factor->Shape == Atom::Kind::Quotient ? First / Second : First % Second;
  return Atoms[Factor] = Result;
}

Term Rewrite::operator()(Term Value) {
  if (!shareSymbol(Value->Mentions, Affected))
    return Value;
  Algebra &Terms = *Value->Owner;
  SmallVector<Monomial, 8> Parts;
  for (const Monomial &Part : Value->Sum) {
    if (all_of(Part.Factors, [&](const Atom *Factor) {
          return atom(Factor) == Factor->Alone;
        })) {
      Parts.push_back(Part);
      continue;
    }
    Term Product = Terms.number(Part.Coefficient);
    for (const Atom *Factor : Part.Factors)
      Product = Product * atom(Factor);
    append_range(Parts, Product->Sum);
  }
  return Terms.sum(std::move(Parts));
}

Condition Rewrite::operator()(Condition Test) {
  if (!shareSymbol(Test->Mentions, Affected))
    return Test;
  if (const Condition Known = Conditions.lookup(Test.node()); Known.node())
    return Known;
  Algebra &Terms = *Test->Owner;
  Condition Result;
  if (Test->isComparison()) {
    Result = Terms.compare(Test->Shape, (*this)(Test->Value));
  } else {
    SmallVector<Condition> Parts;
    for (Condition Part : Test->Parts)
      Parts.push_back((*this)(Part));
    Result = Test->Shape == Predicate::Kind::All ? Terms.all(Parts)
                                                 : Terms.any(Parts);
  }
  return Conditions[Test.node()] = Result;
}

Condition firstChoice(Term Value) {
  for (const Monomial &Part : Value->Sum)
    for (const Atom *Factor : Part.Factors) {
      if (Factor->Shape == Atom::Kind::Select)
        return Factor->Test;
      // Deeper quotients share subterms, and would take exponential time.
      if (!Factor->isSymbol() && Factor->Depth <= 4)
        for (Term Operand : {Factor->First, Factor->Second})
          if (const Condition Inner = firstChoice(Operand); Inner.node())
            return Inner;
    }
  return {};
}

Condition firstChoice(Condition Test) {
  return Test->isComparison() ? firstChoice(Test->Value) : Condition();
}

std::vector<Case> splitCases(ArrayRef<Term> Values, unsigned Leading,
                             unsigned Limit) {
  std::vector<Case> Done;
  std::vector<Case> Open{{{}, SmallVector<Term, 4>(Values)}};
  while (!Open.empty()) {
    Case Next = std::move(Open.back());
    Open.pop_back();
    Condition Test;
    for (unsigned At = 0; At < Leading && !Test.node(); ++At)
      Test = firstChoice(Next.Values[At]);
    if (!Test.node() || Done.size() + Open.size() + 2 > Limit) {
      Done.push_back(std::move(Next));
      continue;
    }
    for (Condition Side : {!Test, Test}) {
      Case &Branch = Open.emplace_back(Next);
      Branch.Assumed.push_back(Side);
      Rewrite Within;
      Within.assume(Side);
      for (Term &Value : Branch.Values)
        Value = Within(Value);
    }
  }
  return Done;
}

} // namespace cuda_tidy::symbolic
