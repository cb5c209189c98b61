#include "symbolic/Import.h"

using namespace llvm;

namespace cuda_tidy::symbolic {

void Import::reserve(ArrayRef<const Atom *> Originals) {
  for (const Atom *Symbol : Originals)
    (*this)(Symbol);
}

Term Import::copyCompound(const Atom &Factor) {
  const Term First = (*this)(Factor.First), Second = (*this)(Factor.Second);
  if (Factor.Shape == Atom::Kind::Select)
    return select((*this)(Factor.Test), First, Second);
  return Factor.Shape == Atom::Kind::Quotient ? First / Second : First % Second;
}

Term Import::operator()(const Atom *Factor) {
  if (const Term Earlier = Atoms.lookup(Factor))
    return Earlier;
  const Term Copy = Factor->isSymbol()
                        ? Into.symbol(Factor->Bounds, Factor->Source)
                        : copyCompound(*Factor);
  return Atoms[Factor] = Copy;
}

Term Import::operator()(Term Value) {
  SmallVector<Monomial, 8> Parts;
  for (const Monomial &Part : Value->Sum) {
    Term Product = Into.number(Part.Coefficient);
    for (const Atom *Factor : Part.Factors)
      Product = Product * (*this)(Factor);
    append_range(Parts, Product->Sum);
  }
  return Into.sum(std::move(Parts));
}

Condition Import::operator()(Condition Test) {
  if (const Condition Earlier = Conditions.lookup(Test.node()); Earlier.node())
    return Earlier;
  Condition Copy;
  if (Test->isComparison()) {
    Copy = Into.compare(Test->Shape, (*this)(Test->Value));
  } else {
    SmallVector<Condition> Parts;
    for (Condition Part : Test->Parts)
      Parts.push_back((*this)(Part));
    Copy =
        Test->Shape == Predicate::Kind::All ? Into.all(Parts) : Into.any(Parts);
  }
  return Conditions[Test.node()] = Copy;
}

} // namespace cuda_tidy::symbolic
