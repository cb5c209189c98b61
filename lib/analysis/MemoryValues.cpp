// Makes values: constants, symbols for what comes from outside, and addresses.

#include "analysis/Memory.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

using Role = SymbolInfo::Role;

static bool isSized(QualType Type) {
  return !Type.isNull() && !Type->isDependentType() &&
         !Type->isIncompleteType() && !Type->isPlaceholderType() &&
         !Type->isUndeducedType() && Type->isConstantSizeType() &&
         !Type->containsErrors() &&
         !(Type->isRecordType() && Type->getAsRecordDecl()->isInvalidDecl());
}

static bool isInteger(QualType Type) {
  return isSized(Type) && Type->isIntegralOrEnumerationType();
}

int64_t Memory::sizeOf(QualType Type) const {
  if (!isSized(Type) || Type->isFunctionType())
    return 1;
  return std::max<int64_t>(Context.getTypeSizeInChars(Type).getQuantity(), 1);
}

symbolic::Range Memory::rangeOf(QualType Type) const {
  if (!isInteger(Type))
    return symbolic::Range::ofType(64, /*Signed=*/true);
  if (const auto *Enumeration =
          dyn_cast_or_null<EnumDecl>(Type->getAsTagDecl())) {
    symbolic::Range Values{symbolic::Huge, -symbolic::Huge};
    for (const EnumConstantDecl *Each : Enumeration->enumerators())
      if (const std::optional<int64_t> Number =
              Each->getInitVal().tryExtValue())
        Values = hull(Values, symbolic::Range::of(*Number));
    if (Values.Low < Values.High)
      return Values;
  }
  return symbolic::Range::ofType(Context.getIntWidth(Type),
                                 Type->isSignedIntegerOrEnumerationType());
}

const Int *Memory::integer(Int Draft, QualType Type) {
  // Longer computations lose their history, so that walking one stays cheap.
  constexpr unsigned MaxDepth = 120;
  if (isInteger(Type)) {
    Draft.Bits = Context.getIntWidth(Type);
    Draft.Signed = Type->isSignedIntegerOrEnumerationType();
  }
  if (!Draft.Where)
    Draft.Where = Where;
  for (const Int *Operand : {Draft.Left, Draft.Right})
    if (Operand) {
      Draft.Traits |= Operand->Traits;
      Draft.Depth = std::max(Draft.Depth, Operand->Depth + 1);
    }
  if (Draft.Depth > MaxDepth) {
    Draft.Left = Draft.Right = nullptr;
    Draft.Made = Int::Op::Leaf;
    Draft.Traits = Draft.Depth = 0;
  }
  return Owner.make(Draft);
}

const Int *Memory::integer(Term Number, QualType Type, const Expr *Source) {
  Int Draft;
  Draft.Number = Number;
  Draft.Source = Source;
  return integer(Draft, Type);
}

const Int *Memory::asInt(const Value *Any, QualType Type) {
  if (const auto *Number = dyn_cast<Int>(Any))
    return Number;
  return integer(Terms.symbol(rangeOf(Type), Knowledge::Lost), Type);
}

const Aggregate *Memory::aggregate(Origin Rest) {
  // What was merged more often than this is forgotten.
  constexpr unsigned MaxMerges = 12;
  for (const Aggregate *Side : {Rest.First, Rest.Second})
    if (Side)
      Rest.Depth = std::max(Rest.Depth, Side->Rest->Depth + 1);
  if (Rest.Depth > MaxMerges)
    Rest = Origin();
  Aggregate *New = Owner.make<Aggregate>();
  New->Rest = Owner.make(std::move(Rest));
  return New;
}

const Pointer *Memory::null() {
  Pointer *New = Owner.make<Pointer>();
  New->NonNull = Terms.truth(false);
  return New;
}

const Pointer *Memory::allocate(Object Draft, const Value *Contents) {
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

Pointer *Memory::firstElement(const Pointer &Array, QualType Type,
                              const Buffer *Region) {
  Pointer *First = Owner.make(Array);
  if (Array.Offset)
    First->Path.push_back({.Offset = Array.Offset, .Type = Type});
  First->Offset = Terms.number(0);
  First->Region = Region;
  return First;
}

const Value *Memory::member(const Value *Address, QualType Type, Key Part) {
  return map(Address, [&](const Value *One) -> const Value * {
    const auto *Whole = dyn_cast<Pointer>(One);
    if (!Whole || !Whole->Target)
      return One;
    Pointer *Inner = Owner.make(*Whole);
    if (Whole->Offset)
      Inner->Path.push_back({.Offset = Whole->Offset, .Type = Type});
    Inner->Path.push_back(Part);
    Inner->Offset = {};
    return Inner;
  });
}

/// The origin of what a new pointer, struct or tensor holds.
static Origin inside(const Origin &From) {
  return {.Known = From.Known,
          .Untrusted = From.Untrusted,
          .Private = From.Private,
          .Indexed = From.Indexed,
          .Parent = From.Parent,
          .HeldBy = From.HeldBy,
          .Name = From.Name,
          .General = From.General};
}

const Value *Memory::fresh(QualType Type, const Origin &From,
                           const Expr *Read) {
  if (Type.isNull())
    return aggregate(inside(From));
  if (isInteger(Type)) {
    const Role Is = From.Untrusted ? Role::Untrusted
                    : From.Indexed ? Role::Loaded
                                   : Role::Plain;
    return integer(
        Owner.symbol(
            From.Bits ? symbolic::Range::ofType(
                            From.Bits, Type->isSignedIntegerOrEnumerationType())
                      : rangeOf(Type),
            From.Known,
            {.Is = Is, .Read = Read, .From = From.Parent, .Name = From.Name}),
        Type, Read);
  }
  if (Type->isPointerType() || Type->isReferenceType()) {
    Origin Pointee = inside(From);
    Pointee.Pointee = true;
    Pointee.Arrow = Type->isPointerType() && From.Name != "this";
    if (const auto *General = dyn_cast_or_null<Pointer>(From.General))
      Pointee.General = General->Target ? General->Target->Initial : nullptr;
    Pointer *New = Owner.make(*allocate({}, aggregate(std::move(Pointee))));
    New->Offset = Terms.number(0);
    if (Type->isPointerType())
      New->NonNull = Terms.flag(Knowledge::Input);
    return New;
  }
  if (!Type->isRecordType() && !Type->isArrayType())
    return Unknown;
  Origin Inner = Libraries.isHardwareType(Type) ? Origin() : inside(From);
  Inner.Read = Read;
  const Aggregate *Parts = aggregate(std::move(Inner));
  const kb::TensorType *Kind = Libraries.tensorType(Type);
  if (!Kind)
    return Parts;
  const auto *General = dyn_cast_or_null<TensorValue>(From.General);
  TensorValue *New = Owner.make<TensorValue>();
  New->Fields = Parts;
  New->Layout = &Geometry.fromOutside(*Kind, *Parts->Rest,
                                      General ? General->Layout : nullptr);
  return New;
}

const Value *Memory::zero(QualType Type) {
  if (!Type.isNull() && Type->isPointerType())
    return null();
  if (!Type.isNull() && Type->isScalarType())
    return integer(Terms.number(0), Type);
  if (Libraries.tensorType(Type))
    return lost(Type);
  return aggregate({.Gives = Origin::Kind::Zero});
}

const Int *Memory::dimension(const Tensor &Of, Int::Measure Which, Term Index,
                             QualType Type, const Expr *Read) {
  Int Draft;
  Draft.Source = Read;
  Draft.Measures = Which;
  Draft.Of = &Of;
  Draft.Traits = Which == Int::Measure::Stride ? Int::Stride : 0U;
  if (Of.Type->InnermostFirst)
    Index = Index * -1 - 1;
  std::optional<Integer> Position = Now.Known.valueOf(Index);
  if (!Position)
    Position = (Index - Of.Rank).constant();
  if (Position && symbolic::magnitude(*Position) < 64) {
    Draft.Dimension = static_cast<int64_t>(*Position);
    Draft.Number = Which == Int::Measure::Stride
                       ? Geometry.stride(Of, *Draft.Dimension, Now.Known)
                       : Geometry.size(Of, *Draft.Dimension, Now.Known);
  } else if (const symbolic::Atom *Pick = Index.atom();
             Pick && Pick->Shape == symbolic::Atom::Kind::Select &&
             !Of.Type->InnermostFirst) {
    return cast<Int>(choose(Pick->Test,
                            dimension(Of, Which, Pick->First, Type, Read),
                            dimension(Of, Which, Pick->Second, Type, Read)));
  } else {
    Draft.Number = Owner.symbol({0, Integer(1) << 56}, Knowledge::Estimate,
                                {.Is = Role::Size, .Of = &Of});
    // A loop over the strides may be testing them.
    if (Which == Int::Measure::Stride)
      Now.Known = Now.Known.vetting(
          &Of, *(Read ? Read : Where->Function->getBody()), Owner);
  }
  if (const symbolic::Atom *Symbol = Draft.Number.atom();
      Symbol && Symbol->isSymbol() &&
      (!Owner.about(Symbol).Read || Where->Depth == 0))
    Owner.describe(Symbol).Read = Read;
  return integer(Draft, Type);
}

} // namespace cuda_tidy::analysis
