// The effects on smart pointers, whose value is the pointer that they hold.

#include "domain/ListView.h"
#include "interp/Calls.h"
#include "models/Effects.h"

using namespace llvm;

namespace cuda_tidy::models {

/// The pointer in the role "other". Without one, a smart pointer is null.
static const Value *pointerGiven(const ContractCall &Use) {
  const Argument *Other = Use.argument("other");
  if (!Other || Other->Type->Is == ir::Type::Kind::OtherScalar)
    return Use.Mem.null();
  const Value *Given = Use.Running.valueOf(*Other);
  // A shared pointer can own one object, and point to another.
  const bool Aliases =
      !Other->Type->isPointer() && Other != &Use.Use.Arguments.back();
  return isa<Pointer, Choice>(Given) && !Aliases
             ? Given
             : Use.Mem.unknown(*Use.Mem.Builtin.Address);
}

static bool fits(const Argument &Given, const ir::Variable *Parameter) {
  const ir::Type &Wanted = Parameter->Type->withoutReference();
  return Wanted.Record ? Wanted.Record == Given.Type->Record
         : Wanted.isNumber()
             ? Given.Type->isNumber()
             : Given.Type->isScalar() && !Given.Type->isNumber();
}

const Value *constructFrom(const ContractCall &Use, const ir::Type &Built,
                           ArrayRef<Argument> Given) {
  if (!Built.Record)
    return nullptr;
  const auto Fitting = to_vector(make_filter_range(
      Built.Record->Constructors, [&](const ir::Function *Each) {
        return !Each->IsPattern && Given.size() <= Each->Parameters.size() &&
               std::ranges::equal(
                   Given, ArrayRef(Each->Parameters).take_front(Given.size()),
                   fits) &&
               all_of(drop_begin(Each->Parameters, Given.size()),
                      std::mem_fn(&ir::Variable::HasDefault));
      }));
  if (Fitting.size() != 1)
    return nullptr;
  Call Inner{Use.Use.At, Fitting[0]};
  append_range(Inner.Arguments, Given);
  return construct(Use.Running, std::move(Inner), Built);
}

static const Value *newObject(const ContractCall &Use) {
  Memory &Mem = Use.Mem;
  const ir::Type &Built = ListView::elementType(Use.Type);
  const ArrayRef<Argument> Given = Use.Use.Arguments;
  const auto BytesOf = [&](const ir::Type &Each) {
    return Mem.integer(Use.Terms.number(Each.stepBytes()));
  };
  if (Built.isArray() && Given.size() == 1)
    return newBuffer(Use.Running, *Use.Use.At,
                     Mem.asInt(Use.Running.valueOf(Given[0]), *Given[0].Type),
                     BytesOf(*Built.Element), Mem.aggregate({}));
  const Value *Object = constructFrom(Use, Built, Given);
  if (!Object)
    return nullptr;
  return newBuffer(Use.Running, *Use.Use.At, nullptr, BytesOf(Built),
                   Mem.with(Mem.aggregate({}),
                            Key::element(Use.Terms.number(0), Built), Object));
}

const Value *applyToSmartPointers(const ContractCall &Use) {
  if (Use.Contract.Does == kb::Effect::NewObject)
    return newObject(Use);
  if (Use.Contract.Does == kb::Effect::NewPointer)
    return pointerGiven(Use);
  const Argument *Self = Use.argument("self");
  if (!Self || !Self->ByReference)
    return nullptr;
  Use.Mem.store(Self->Passed, *Self->Type, pointerGiven(Use));
  return Self->Passed;
}

} // namespace cuda_tidy::models
