#include "interp/Machine.h"

using namespace llvm;

namespace cuda_tidy::interp {

void Machine::bind(const ir::Variable &Variable, const Value *Initial) {
  if (!Variable.Type->isReference()) {
    const Pointer *Address =
        Mem.allocate({Object::Lifetime::Local, &Variable}, Initial);
    Active->Locals.push_back(Address->Target);
    Initial = Address;
  }
  Active->Addresses[&Variable] = Initial;
  Active->InScope.push_back(&Variable);
}

const Value *Machine::temporary(const Value *Contents) {
  const Pointer *Address =
      Mem.allocate({Object::Lifetime::Temporary}, Contents);
  Active->Temporaries.push_back(Address->Target);
  return Address;
}

const Value *Machine::unknownResult(const Node &Expression) {
  const Value *Unknown = Mem.unknown(*Expression.Type);
  return Expression.has(ir::IsPlace) ? Mem.allocate({}, Unknown) : Unknown;
}

const Value *Machine::held(const Value *Stored, const ir::Declaration *Holder,
                           const Node *Source) {
  const auto *Number = dyn_cast<Int>(Stored);
  if (!Number)
    return Stored;
  // A symbol takes the name of the first variable that holds it alone.
  if (const symbolic::Atom *Symbol = Number->Number.atom();
      Symbol && Symbol->isSymbol() && Holder && Holder->isVariable() &&
      !Holder->Type->isArray() && !Holder->Type->isPointer() &&
      !Trace.about(Symbol).Variable) {
    SymbolInfo &Info = Trace.Values.describe(Symbol);
    const bool InRoot =
        Active->Where->Depth == 0 && (Source || Holder->isParameter());
    if (InRoot || (Info.Name.empty() && !Holder->isParameter()))
      Info.Variable = cast<ir::Variable>(Holder);
  }
  Int Draft;
  Draft.Number = Number->Number;
  Draft.Op = Int::Opcode::Held;
  Draft.Left = Number;
  Draft.Holder = Holder;
  Draft.Source = Source;
  Draft.Bits = Number->Bits;
  Draft.Signed = Number->Signed;
  return Mem.integer(Draft);
}

void Machine::leave(std::vector<State> *To) {
  Active->Jumps += Mem.Now.Reachable;
  if (To && Mem.Now.Reachable)
    To->push_back(Mem.Now);
  Mem.Now.Reachable = false;
}

/// Latest first, so that each join meets the other side of one test.
void Machine::joinAll(std::vector<State> &States) {
  for (State &Each : reverse(States))
    Mem.join(std::move(Each));
  States.clear();
}

const Value *Machine::either(Condition Test, function_ref<const Value *()> Then,
                             function_ref<const Value *()> Else) {
  State Other = Mem.branch(Test);
  const Value *First = Then();
  std::swap(Other, Mem.Now);
  const Value *Second = Else();
  return Mem.choose(Mem.join(std::move(Other)), First, Second);
}

} // namespace cuda_tidy::interp
