#include "models/StoredValues.h"

#include "interp/Expressions.h"

using namespace llvm;

namespace cuda_tidy::models {

using namespace interp;

static void addFields(const ir::Class &Class, bool OfBasesToo,
                      SmallVectorImpl<const ir::Variable *> &Into) {
  append_range(Into, Class.Fields);
  if (OfBasesToo)
    for (const ir::Class *Base : Class.Bases)
      addFields(*Base, OfBasesToo, Into);
}

void noteStoredValues(Machine &Running) {
  Memory &Mem = Running.Mem;
  FunctionTrace &Trace = Running.Trace;
  const auto Note = [&](const ir::Variable &Stored, const ir::Variable *Part,
                        const Value *Address) {
    if (const auto *Number =
            dyn_cast<Int>(Mem.load(Address, *(Part ? *Part : Stored).Type)))
      Trace.LeftStored[{&Stored, Part}] = Number->Number;
  };
  for (const StoredInput &Each : to_vector(Trace.StoredInputs))
    if (!Each.Object)
      Note(*Each.Declaration, nullptr, addressOf(Running, *Each.Declaration));

  const ir::Function &Method = *Trace.Root;
  if (!Running.Active->This || Method.IsConstMethod)
    return;
  SmallVector<const ir::Variable *> Fields;
  addFields(*Method.Parent, /*OfBasesToo=*/Method.isConstructor(), Fields);
  for (const ir::Variable *Field : Fields) {
    const ir::Class *Struct = Field->Type->Record;
    if (Struct ? Struct->IsLibrary : !Field->Type->isInteger())
      continue;
    const Value *Address = Mem.member(
        Running.Active->This, Method.This->pointee(), Key::field(*Field));
    if (!Struct) {
      Note(*Field, nullptr, Address);
      continue;
    }
    for (const ir::Variable *Part : Struct->Fields)
      if (Part->Type->isInteger())
        Note(*Field, Part,
             Mem.member(Address, *Field->Type, Key::field(*Part)));
  }
}

} // namespace cuda_tidy::models
