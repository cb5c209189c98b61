#include "domain/OwningObject.h"

#include "domain/ListView.h"
#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::domain {

SmallVector<const ir::Variable *> allFields(const ir::Class &Class) {
  SmallVector<const ir::Variable *> All;
  for (const ir::Class *Base : Class.Bases)
    append_range(All, allFields(*Base));
  append_range(All, Class.Fields);
  return All;
}

bool endsInUsersField(const Pointer &Address) {
  const ir::Variable *Field =
      Address.Route.empty() ? nullptr : Address.Route.back().Field;
  return Field && !Field->IsLibrary && Field->Parent;
}

bool mayPointToData(const ir::Type &Type, const TypeContracts &Types) {
  const ir::Type &Held = Type.isPointer() ? Type.pointee()
                         : Types.isList(Type) || Types.isSmartPointer(Type)
                             ? ListView::elementType(Type)
                             : ir::NoType;
  const ir::Type &Element = Held.isArray() ? *Held.Element : Held;
  // Complex and half-precision numbers are small structs of a library.
  return Element.isNumber() || Element.isVoid() || Element.IsDependent ||
         (Element.Record && Element.Record->IsLibrary && Element.Bytes > 0 &&
          Element.Bytes <= threshold::ElementBytes &&
          !Types.isSmartPointer(Element));
}

static bool isInteger(const ir::Variable *Field) {
  return Field->Type->Is == ir::Type::Kind::Integer;
}

/// As the sizes or the strides of a tensor of rank 2 are.
static bool isPairOfIntegers(const ir::Variable *Field) {
  const ir::Type &Type = *Field->Type;
  return Type.isArray() && Type.Length == 2 &&
         Type.Element->Is == ir::Type::Kind::Integer && !Type.Element->isChar();
}

static bool holdsIntegers(const ir::Variable *Field) {
  return isInteger(Field) || isPairOfIntegers(Field);
}

bool isDataOfSmallClass(const ir::Variable &Field, const TypeContracts &Types) {
  const auto IsData = [&](const ir::Variable *Each) {
    return mayPointToData(*Each->Type, Types);
  };
  if (Field.IsLibrary || !Field.Parent || !IsData(&Field))
    return false;
  const auto Fields = allFields(*Field.Parent);
  return size_t(count_if(Fields, isInteger)) <= threshold::IntegersOfMatrix &&
         size_t(count_if(Fields, IsData)) <= threshold::BuffersOfMatrix;
}

/// Whether a field is of a class that only manages memory, and is the one
/// buffer of a class that has enough integers for two extents and a pitch.
static bool isStorageOfMatrix(const ir::Variable &Field,
                              const TypeContracts &Types) {
  const auto IsData = [&](const ir::Variable *Each) {
    return mayPointToData(*Each->Type, Types);
  };
  const auto HoldsData = [&](const ir::Variable *Each) {
    const ir::Class *Held = Each->Type->Record;
    return IsData(Each) ||
           (Held && !Held->IsLibrary && any_of(allFields(*Held), IsData));
  };
  if (Field.IsLibrary || !Field.Parent || !Field.Type->Record ||
      IsData(&Field) || !HoldsData(&Field))
    return false;
  const auto Inner = allFields(*Field.Type->Record),
             Outer = allFields(*Field.Parent);
  const size_t Integers = count_if(Outer, isInteger);
  return all_of(Inner,
                [](const ir::Variable *Each) {
                  return !isPairOfIntegers(Each);
                }) &&
         count_if(Inner, isInteger) <= 1 && count_if(Outer, HoldsData) == 1 &&
         Integers >= 3 && Integers <= threshold::IntegersOfMatrix;
}

const OwningObject *owningObject(Memory &Mem, const Value *Data) {
  const auto *Address = dyn_cast<Pointer>(Mem.withoutNull(Data));
  if (!Address || !Address->Offset)
    return nullptr;
  // The elements of a list lie in the field itself.
  const Pointer *Place =
      endsInUsersField(*Address) ? Address : Address->LoadedFrom;
  if (!Place)
    return nullptr;
  ArrayRef<Key> ToData = Place->Route;
  if (!isDataOfSmallClass(*ToData.back().Field, Mem.Types))
    return nullptr;
  if (const ir::Variable *Outer =
          ToData.size() > 1 ? ToData.drop_back().back().Field : nullptr;
      Outer && isStorageOfMatrix(*Outer, Mem.Types))
    ToData = ToData.drop_back();

  const ir::Variable &Field = *ToData.back().Field;
  const auto Fields = allFields(*Field.Parent);
  OwningObject *Found =
      Mem.Owner.make(OwningObject{&Field, Place->Target, ToData.drop_back()});
  const auto Add = [&](ArrayRef<const ir::Variable *> Way) {
    SmallVector<Key> Route(Found->Route);
    for (const ir::Variable *Each : Way)
      Route.push_back(Key::field(*Each));
    Pointer Beside = *Place;
    Beside.Route = Route;
    const auto Load = [&](Scalar Which, const ir::Type &Type) {
      Beside.Offset = Which.Element
                          ? Mem.Terms.number(*Which.Element * Type.stepBytes())
                          : Term();
      Found->Integers.push_back(
          {Which, Mem.asInt(Mem.load(&Beside, Type), Type)->Number});
    };
    const ir::Variable *Last = Way.back();
    if (isInteger(Last))
      return Load({Last}, *Last->Type);
    for (const unsigned Element : {0, 1})
      Load({Last, Element}, *Last->Type->Element);
  };
  for (const ir::Variable *Each : Fields)
    if (holdsIntegers(Each))
      Add(Each);
    else if (const ir::Class *Shape = Each->Type->Record;
             Shape &&
             all_of(Shape->Fields,
                    Shape->IsLibrary ? isInteger : holdsIntegers) &&
             Found->Integers.size() + Shape->Fields.size() <=
                 threshold::IntegersOfMatrix &&
             count_if(Fields, [&](const ir::Variable *Other) {
               return Other->Type->Record == Shape;
             }) == 1)
      for (const ir::Variable *Part : Shape->Fields)
        Add({Each, Part});
  return Found;
}

} // namespace cuda_tidy::domain
