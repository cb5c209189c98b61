// Makes values: constants, symbols for what comes from outside, and addresses.

#include "domain/Memory.h"
#include "domain/OwningObject.h"
#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::domain {

using Role = SymbolInfo::Role;

symbolic::Range rangeOf(const ir::Type &Type) {
  if (Type.Bits == 0)
    return symbolic::Range::ofType(64, /*Signed=*/true);
  symbolic::Range Named{symbolic::Huge, -symbolic::Huge};
  for (const ir::Variable *Each : Type.Enumerators)
    if (Each->Value)
      Named = hull(Named, symbolic::Range::of(*Each->Value));
  return Named.Low < Named.High
             ? Named
             : symbolic::Range::ofType(Type.Bits, Type.IsSigned);
}

const Int *Memory::integer(Int Draft, const ir::Type &Type) {
  if (Type.Bits > 0) {
    Draft.Bits = Type.Bits;
    Draft.Signed = Type.IsSigned;
  }
  if (!Draft.Where)
    Draft.Where = Where;
  for (const Int *Operand : {Draft.Left, Draft.Right})
    if (Operand) {
      Draft.Traits |= Operand->Traits;
      Draft.Depth = std::max(Draft.Depth, Operand->Depth + 1);
    }
  if (Draft.Depth > threshold::HistoryDepth) {
    Draft.Left = Draft.Right = nullptr;
    Draft.Op = Int::Opcode::Leaf;
    Draft.Traits = 0;
    Draft.Depth = 0;
  }
  return Owner.make(Draft);
}

const Int *Memory::integer(Term Number, const ir::Type &Type,
                           const ir::Node *Source) {
  Int Draft;
  Draft.Number = Number;
  Draft.Source = Source;
  return integer(Draft, Type);
}

const Int *Memory::asInt(const Value *Any, const ir::Type &Type) {
  if (const auto *Number = dyn_cast<Int>(Any))
    return Number;
  return integer(Terms.symbol(rangeOf(Type), Provenance::Unknown), Type);
}

Aggregate *Memory::aggregate(Origin Rest) {
  for (const Aggregate *Side : {Rest.First, Rest.Second})
    if (Side)
      Rest.Depth = std::max(Rest.Depth, Side->Rest->Depth + 1);
  if (Rest.Depth > threshold::Merges)
    Rest = Origin();
  Aggregate *New = Owner.make<Aggregate>();
  New->Rest = Owner.make(Rest);
  return New;
}

const Pointer *Memory::null() {
  Pointer *New = Owner.make<Pointer>();
  New->NonNull = Terms.truth(false);
  return New;
}

Pointer *Memory::allocate(Object Draft, const Value *Contents) {
  if (Draft.Lives == Object::Lifetime::Outside)
    Draft.Initial = Contents;
  Draft.Id = ++Objects;
  Pointer *Address = Owner.make<Pointer>();
  Address->Target = Owner.make(Draft);
  Address->NonNull = Terms.truth(true);
  if (!Draft.Initial)
    Now.Contents.set(Address->Target, Contents);
  return Address;
}

/// The route to the place that a pointer points to, with its element in it.
static SmallVector<Key> routeTo(const Pointer &Address, const ir::Type &Type) {
  SmallVector<Key> Route(Address.Route);
  if (Address.Offset)
    Route.push_back(Key::element(Address.Offset, Type));
  return Route;
}

Pointer *Memory::firstElement(const Pointer &Array, const ir::Type &Type,
                              const Buffer *Region) {
  Pointer *First = Owner.make(Array);
  if (Array.Offset)
    First->Route = Owner.copy(routeTo(Array, Type));
  First->Offset = Terms.number(0);
  First->Region = Region;
  return First;
}

const Value *Memory::member(const Value *Address, const ir::Type &Type,
                            Key Part) {
  return map(Address, [&](const Value *One) -> const Value * {
    const auto *Whole = dyn_cast<Pointer>(One);
    if (!Whole || !Whole->Target)
      return One;
    SmallVector<Key> Route = routeTo(*Whole, Type);
    Route.push_back(Part);
    Pointer *Inner = Owner.make(*Whole);
    Inner->Route = Owner.copy(Route);
    Inner->Offset = {};
    return Inner;
  });
}

/// The origin of what a new pointer, struct or tensor holds.
static Origin inside(const Origin &From) {
  return {.Source = From.Source,
          .Untrusted = From.Untrusted,
          .Private = From.Private,
          .Indexed = From.Indexed,
          .Parent = From.Parent,
          .HeldBy = From.HeldBy,
          .ReadFrom = From.ReadFrom,
          .Name = From.Name,
          .General = From.General};
}

const Value *Memory::fresh(const ir::Type &Type, const Origin &From,
                           const ir::Node *Read) {
  if (Type.isNone())
    return aggregate(inside(From));
  if (Type.Bits > 0) {
    const Role Is = From.Untrusted ? Role::Untrusted
                    : From.Indexed ? Role::Loaded
                                   : Role::Plain;
    return integer(
        Owner.symbol(
            From.Bits ? symbolic::Range::ofType(From.Bits, Type.IsSigned)
                      : rangeOf(Type),
            From.Source,
            {.Is = Is, .Read = Read, .From = From.Parent, .Name = From.Name}),
        Type, Read);
  }
  const bool IsPointer = Type.isPointer() || Types.isSmartPointer(Type);
  if (IsPointer || Type.isReference()) {
    Origin Pointee = inside(From);
    Pointee.HeldBy = nullptr;
    Pointee.Pointee = true;
    Pointee.Arrow = IsPointer && From.Name != "this";
    if (const auto *General = dyn_cast_or_null<Pointer>(From.General))
      Pointee.General = General->Target ? General->Target->Initial : nullptr;
    Pointer *New = allocate({}, aggregate(Pointee));
    New->Offset = Terms.number(0);
    if (IsPointer)
      New->NonNull = Terms.flag(Provenance::Input);
    if (IsPointer && From.Parent && !mayPointToData(Type, Types))
      Owner.describe(New->NonNull->Mentions[0]).FlagOf = From.Parent;
    return New;
  }
  if (!Type.isRecord() && !Type.isArray())
    return Unknown;
  Origin Inner = Types.isHardware(Type) ? Origin() : inside(From);
  Inner.Read = Read;
  const Aggregate *Parts = aggregate(Inner);
  const kb::TensorType *Kind = Types.tensorType(Type);
  if (!Kind)
    return Parts;
  const auto *General = dyn_cast_or_null<TensorValue>(From.General);
  TensorValue *New = Owner.make<TensorValue>();
  New->Fields = Parts;
  New->Layout = &Trace.Geometry.fromOutside(
      *Kind, *Parts->Rest, General ? General->Layout : nullptr);
  return New;
}

const Value *Memory::zero(const ir::Type &Type) {
  if (Type.isPointer() || Types.isSmartPointer(Type))
    return null();
  if (Type.isScalar())
    return integer(Terms.number(0), Type);
  if (Types.tensorType(Type))
    return unknown(Type);
  return aggregate({.Gives = Origin::Kind::Zero});
}

const Int *Memory::dimension(const Tensor &Of, Int::Measure Which, Term Index,
                             const ir::Type &Type, const ir::Node *Read) {
  Int Draft;
  Draft.Source = Read;
  Draft.Measures = Which;
  Draft.Of = &Of;
  Draft.Traits = Which == Int::Measure::Stride ? Int::Stride : 0;
  Of.StrideRead |= Which == Int::Measure::Stride;
  if (Of.Type->InnermostFirst)
    Index = Index * -1 - 1;
  std::optional<Integer> Position = Now.Path.valueOf(Index);
  if (!Position)
    Position = (Index - Of.Rank).constant();
  if (Position && symbolic::magnitude(*Position) < 64) {
    Draft.Dimension = static_cast<int64_t>(*Position);
    Draft.Number = Which == Int::Measure::Stride
                       ? Trace.Geometry.stride(Of, *Draft.Dimension, Now.Path)
                       : Trace.Geometry.size(Of, *Draft.Dimension, Now.Path);
  } else if (const symbolic::Atom *Pick = Index.atom();
             Pick && Pick->Shape == symbolic::Atom::Kind::Select &&
             !Of.Type->InnermostFirst) {
    return cast<Int>(choose(Pick->Test,
                            dimension(Of, Which, Pick->First, Type, Read),
                            dimension(Of, Which, Pick->Second, Type, Read)));
  } else {
    Draft.Number = Owner.symbol({0, threshold::Elements}, Provenance::Estimate,
                                {.Is = Role::Size, .Of = &Of});
    // A loop over the strides may be testing them.
    if (Which == Int::Measure::Stride)
      Now.Path = Now.Path.withMaybeChecked(
          &Of, *(Read ? Read : Where->Function->Body), Owner);
  }
  if (const symbolic::Atom *Symbol = Draft.Number.atom();
      Symbol && Symbol->isSymbol() &&
      (!Owner.about(Symbol).Read || Where->Depth == 0))
    Owner.describe(Symbol).Read = Read;
  return integer(Draft, Type);
}

} // namespace cuda_tidy::domain
