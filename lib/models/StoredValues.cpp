#include "models/StoredValues.h"

#include "domain/ListView.h"
#include "domain/OwningObject.h"
#include "interp/Expressions.h"

using namespace llvm;

namespace cuda_tidy::models {

using namespace interp;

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
  for (const ir::Variable *Field : Method.isConstructor()
                                       ? allFields(*Method.Parent)
                                       : to_vector(Method.Parent->Fields)) {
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

void noteAllocationsLeft(Machine &Running, const Value *Result) {
  Memory &Mem = Running.Mem;
  const auto Note = [&](const Value *Address, const ir::Type &Type) {
    if (!Type.Record || Type.Record->IsLibrary)
      return;
    for (const ir::Variable *Field : allFields(*Type.Record)) {
      if (!mayPointToData(*Field->Type, Mem.Types))
        continue;
      const Value *Place = Mem.member(Address, Type, Key::field(*Field));
      const auto List = Mem.Types.isList(*Field->Type)
                            ? ListView::of(Mem, Place, *Field->Type)
                            : std::nullopt;
      const auto *Data = dyn_cast<Pointer>(Mem.withoutNull(
          List ? List->begin() : Mem.load(Place, *Field->Type)));
      if (Data && Data->Region && Data->Region->Bytes && Data->Region->Site)
        if (const OwningObject *Of = owningObject(Mem, Data))
          Running.Trace.LayoutUses.push_back(
              {Running.Record.point(Data->Region->Site), Of, {}, Data->Region});
    }
  };
  const auto NoteValue = [&](const Value *Any, const ir::Type &Type) {
    if (Type.pointee().isNone())
      Note(Running.temporary(Any), Type);
    else
      Note(Any, Type.pointee());
  };
  const ir::Function &Root = *Running.Trace.Root;
  if (Root.This)
    NoteValue(Running.Active->This, *Root.This);
  NoteValue(Result, *Root.Type);
  for (const ir::Variable *Each : Root.Parameters)
    if (const Value *Address = addressOf(Running, *Each);
        !Each->Type->pointee().isNone())
      NoteValue(Each->Type->isPointer() ? Mem.load(Address) : Address,
                *Each->Type);
}

} // namespace cuda_tidy::models
