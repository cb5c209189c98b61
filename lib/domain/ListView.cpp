#include "domain/ListView.h"

using namespace llvm;

namespace cuda_tidy::domain {

const ir::Type &ListView::elementType(const ir::Type &Container) {
  return Container.Record && !Container.Record->FirstArgumentIsPack
             ? *Container.Record->FirstArgument
             : ir::NoType;
}

std::optional<ListView> ListView::of(Memory &Mem, const Value *Address,
                                     const ir::Type &Written) {
  const ir::Type &Type = Written.isPointer() ? Written.pointee() : Written;
  if (Type.isArray())
    return ListView{Mem, Address, Type, *Type.Element};
  const ir::Type &Element = elementType(Type);
  if (Element.isNone() || !Type.Record->IsComplete || !Mem.Types.isList(Type))
    return std::nullopt;
  // std::array is a struct around an array, and is initialised as one.
  if (const auto &Fields = Type.Record->Fields;
      !Fields.empty() && Fields[0]->Type->isArray())
    return ListView{Mem, Mem.member(Address, Type, Key::field(*Fields[0])),
                    *Fields[0]->Type, Element};
  return ListView{Mem, Address, Type, Element};
}

const Int *ListView::length() const {
  const Key Length = lengthKey(Mem);
  if (Type.Length)
    return Mem.integer(Mem.Terms.number(*Type.Length), *Length.Type);
  return Mem.asInt(Mem.read(Mem.load(Address, Type), Length), *Length.Type);
}

const Value *ListView::element(Term Index) const {
  return Mem.map(Address, [&](const Value *One) -> const Value * {
    const auto *List = dyn_cast<Pointer>(One);
    if (!List)
      return One;
    Pointer *At = Mem.firstElement(*List, Type, nullptr);
    At->Offset = Index * Element.stepBytes();
    return At;
  });
}

const Value *ListView::begin() const {
  const Int *Length = length();
  Int Bytes;
  Bytes.Number = Length->Number * Element.stepBytes();
  Bytes.Op = Int::Opcode::Multiply;
  Bytes.Left = Length;
  Bytes.Right = Mem.integer(Mem.Terms.number(Element.stepBytes()));
  const Buffer *Region = Mem.Owner.make(Buffer{.Small = Type.isArray(),
                                               .Bytes = Mem.integer(Bytes),
                                               .Site = Length->Source,
                                               .Where = Length->Where});
  return Mem.map(Address, [&](const Value *One) -> const Value * {
    const auto *List = dyn_cast<Pointer>(One);
    if (!List || !List->Target)
      return One;
    // What a temporary list shows, such as a tensor's strides, outlives it.
    if (List->Target->Lives == Object::Lifetime::Temporary)
      List = Mem.allocate({}, Mem.load(List, Type));
    return Mem.firstElement(*List, Type, Region);
  });
}

} // namespace cuda_tidy::domain
