#include "models/MemoryUses.h"

#include "domain/ListView.h"

using namespace llvm;

namespace cuda_tidy::models {

using Access = MemoryUse::Access;

std::vector<Named> namesInScope(Machine &Running) {
  std::vector<Named> Names;
  for (const Activation *Each = Running.Active; Each; Each = Each->Caller)
    for (const ir::Variable *Variable : Each->InScope) {
      const ir::Type &Type = Variable->Type->withoutReference();
      const Value *Holds =
          Running.Mem.load(Each->Addresses.lookup(Variable), Type);
      Names.push_back({Each->Where, Variable, nullptr, Holds});
      if (const auto *Parts = dyn_cast<Aggregate>(Holds);
          Parts && Type.isRecord())
        for (const ir::Variable *Field : Type.Record->Fields)
          for (const auto &[Part, Stored] :
               Parts->Entries.take_front(threshold::NamedFields))
            if (Part.Field == Field && Field->Visibility == ir::Access::Public)
              Names.push_back({Each->Where, Variable, Field, Stored});
    }
  return Names;
}

bool dangles(Machine &Running, const Tensor &Used) {
  const Tensor &Copy = Used.base();
  if (Copy.How != Tensor::Derivation::DenseCopy)
    return false;
  bool IsAlive = any_of(Running.Record.EscapedTensors, [&](const Tensor *Each) {
    return Each->descendsFrom(Copy);
  });
  for (const Value *Contents : make_second_range(Running.Mem.Now.Contents))
    forEachPart(Contents, Running.Terms.truth(true),
                [&](const Value *Part, Condition) {
                  if (const auto *Held = dyn_cast<TensorValue>(Part))
                    IsAlive |= Held->Layout->descendsFrom(Copy);
                });
  return !IsAlive;
}

MemoryUse beginUse(ModelContext &Ctx, MemoryUse::Kind By, const Call &Use) {
  return {Ctx.Running.Record.point(Use.At), By, Use.Callee};
}

void gather(ModelContext &Ctx, MemoryUse &Into, const Value *Any, Access Does,
            unsigned Depth) {
  Memory &Mem = Ctx.Running.Mem;
  if (!Ctx.HasStridedMemory ||
      ++Into.Gathered + Into.Integers.size() > threshold::ValuesSearched)
    return;
  const Access Inner = Does == Access::Read ? Does : Access::Unknown;
  forEachPart(
      Any, Mem.Terms.truth(true), [&](const Value *Part, Condition When) {
        if (const auto *Number = dyn_cast<Int>(Part))
          Into.Integers.push_back(Number);
        if (const auto *List = dyn_cast<Aggregate>(Part);
            List && List->Rest->Gives == Origin::Kind::Strides)
          Into.WithStrides.push_back(List->Rest->Of);
        // A struct that describes a tensor carries its own strides.
        if (const auto *Held = dyn_cast<TensorValue>(Part))
          Into.WithStrides.push_back(Held->Layout);
        if (const auto *Closure = dyn_cast<Callable>(Part);
            Closure && Depth == 0)
          for (const Value *Captured : make_second_range(Closure->Captures))
            gather(Ctx, Into, Mem.load(Captured), Access::Unknown, Depth + 1);
        const auto *Address = dyn_cast<Pointer>(Part);
        if (!Address || !Address->Target)
          return;
        if (const Buffer *Region = Address->Region;
            Region && (Region->Of || Region->Pitch)) {
          const bool Direct = Depth == 0 && isa<Pointer, Choice>(Any);
          Into.Operands.push_back(
              {Address, When, Direct ? Does : Access::Unknown,
               Direct && Does == Access::Written,
               Region->Of && dangles(Ctx.Running, *Region->Of)});
          if (Address->Steps)
            Into.Integers.push_back(Address->Steps);
        }
        if (Depth < threshold::PointersFollowed)
          gather(Ctx, Into, Mem.surroundings(*Address), Inner, Depth + 1);
      });
}

void finishUse(ModelContext &Ctx, MemoryUse Gathered) {
  if (Ctx.Running.Record.IsMuted || Gathered.Operands.empty())
    return;
  Gathered.Scope = namesInScope(Ctx.Running);
  Ctx.Running.Trace.MemoryUses.push_back(std::move(Gathered));
}

void useArguments(ModelContext &Ctx, MemoryUse::Kind By, const Call &Use) {
  Machine &Running = Ctx.Running;
  MemoryUse Pointers = beginUse(Ctx, By, Use);
  // A signature that marks its inputs const means that the rest are outputs.
  const bool MarksInputs = any_of(Use.Arguments, [](const Argument &Given) {
    return isReadOnly(Given) && !Given.Type->pointee().isChar();
  });
  for (const Argument &Given : Use.Arguments)
    if (Given.Parameter || !Use.Callee || !Use.Callee->IsVariadic)
      gather(Ctx, Pointers, Running.valueOf(Given),
             isReadOnly(Given)                        ? Access::Read
             : MarksInputs && Given.Type->isPointer() ? Access::Written
                                                      : Access::Unknown);
  // With the tensor itself come its strides.
  for (const Argument &Given : Use.Arguments)
    if (Given.Type->isPointer() &&
        Running.Mem.Types.tensorType(Given.Type->pointee()))
      gather(Ctx, Pointers,
             Running.Mem.load(Running.valueOf(Given), Given.Type->pointee()),
             Access::Unknown);
  finishUse(Ctx, std::move(Pointers));
}

/// Whether an object is a tensor, or an optional one, that the root is given by
/// reference.
static bool isTensorParameter(const Machine &Running, const Object &Target) {
  return any_of(Running.Trace.Root->Parameters, [&](const ir::Variable *Each) {
    const ir::Type &Type = Each->Type->withoutReference();
    const TypeContracts &Types = Running.Mem.Types;
    const auto *Address =
        dyn_cast_or_null<Pointer>(Running.Active->Addresses.lookup(Each));
    return Address && Address->Target == &Target &&
           (Types.tensorType(Type) ||
            (!Types.isList(Type) &&
             Types.tensorType(ListView::elementType(Type))));
  });
}

void noteKeptPointers(ModelContext &Ctx, const Value *Result) {
  Machine &Running = Ctx.Running;
  MemoryUse Kept = beginUse(Ctx, MemoryUse::Kind::Kept, {});
  if (isa<Aggregate>(Result))
    gather(Ctx, Kept, Result, Access::Unknown, 1);
  for (const auto &[Target, Contents] : to_vector(Running.Mem.Now.Contents))
    if (Target->Lives == Object::Lifetime::Outside) {
      gather(Ctx, Kept, Contents, Access::Unknown, 1);
      Running.Record.handOver(Contents, nullptr, /*Escapes=*/true,
                              isTensorParameter(Running, *Target)
                                  ? TensorEvent::Exit::InParameter
                                  : TensorEvent::Exit::None);
    }
  // Those that a launch has already used were judged there.
  SmallPtrSet<const Buffer *, 16> Used;
  for (const MemoryUse &Earlier : Running.Trace.MemoryUses)
    for (const MemoryUse::Operand &Each : Earlier.Operands)
      Used.insert(Each.Address->Region);
  erase_if(Kept.Operands, [&](const MemoryUse::Operand &Each) {
    return !Each.Address->Region->Of || Used.contains(Each.Address->Region);
  });
  // The function's own variables end with it, and the pointers do not.
  Running.Mem.release(Running.Active->Locals);
  Running.Record.handOver(Result, nullptr, /*Escapes=*/true,
                          TensorEvent::Exit::AsResult);
  for (MemoryUse::Operand &Each : Kept.Operands)
    Each.Dangles = dangles(Running, *Each.Address->Region->Of);
  finishUse(Ctx, std::move(Kept));
}

} // namespace cuda_tidy::models
