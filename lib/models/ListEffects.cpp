// The effects on lists and optionals.

#include "domain/ListView.h"
#include "interp/Arithmetic.h"
#include "models/Effects.h"
#include "models/Ranges.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

/// The tensor whose sizes or strides a list is, unchanged.
const Origin *dimensionsIn(const Value *List) {
  const auto *Parts = dyn_cast_or_null<Aggregate>(List);
  return Parts && Parts->Rest->Of && Parts->Entries.empty() ? Parts->Rest
                                                            : nullptr;
}

/// std::multiplies, or a lambda that returns a product.
bool multiplies(const Argument &Operation) {
  const ir::Class *Functor = Operation.Type->Record;
  if (!Functor || !Functor->CallOperator)
    return Functor && Functor->QualifiedName == "std::multiplies";
  const Node *Body = bodiesOf(*Functor->CallOperator)[0]->Body;
  const Node *Only =
      Body && Body->Operands.size() == 1 ? Body->Operands[0] : nullptr;
  return Only && Only->is(Opcode::Return) && Only->Operands[0] &&
         Only->operand().ignoreImplicit().isBinary(ir::Operator::Multiply);
}

bool isSame(const ir::Type &Left, const ir::Type &Right) {
  return &Left.unqualified() == &Right.unqualified();
}

class ListEffects : ContractCall {
public:
  explicit ListEffects(const ContractCall &Use) : ContractCall(Use) {}

  const Value *onLists() {
    if (Contract.Does == Effect::NewList)
      return newList(Type, Use.Arguments);
    if (Contract.Does == Effect::ProductOfAll)
      return productOfAll();
    if (Contract.Does == Effect::Equal || Contract.Does == Effect::Unequal)
      return sameLists();
    const Argument *Self = argument("self");
    if (!Self || !Self->ByReference)
      return nullptr;
    const std::optional<ListView> List =
        ListView::of(Mem, Self->Passed, *Self->Type);
    return List ? onList(*List) : nullptr;
  }

  const Value *onOptional() {
    const Key HasValue = Key::slot(Slot::HasValue, *Mem.Builtin.Bool);
    const Argument *Self = argument("self");
    if (Contract.Does == Effect::NewOptional)
      return Use.Arguments.size() > 1 ? nullptr : give(newOptional(Type));
    if (!Self)
      return nullptr;
    if (Contract.Does == Effect::AssignOptional) {
      const Value *New = newOptional(*Self->Type);
      Mem.store(Self->Passed, *Self->Type, New ? New : Mem.unknown());
      return Self->Passed;
    }
    const Condition Has = Mem.truth(Mem.read(Running.valueOf(*Self), HasValue));
    if (Contract.Does == Effect::HasValue)
      return give(Has);
    const ir::Type &Element = Type.isPointer() && !Use.At->has(ir::IsPlace) &&
                                      Contract.Does == Effect::Contents
                                  ? Type.pointee()
                                  : Type;
    const Value *Address = Mem.member(Self->Passed, *Self->Type,
                                      Key::slot(Slot::Contents, Element));
    if (Contract.Does == Effect::Contents)
      return giveAddress(Address);
    const Value *Otherwise = value("other");
    return Otherwise
               ? give(Mem.choose(Has, Mem.load(Address, Element), Otherwise))
               : nullptr;
  }

private:
  /// From nothing, from a value, or from another of its type.
  const Value *newOptional(const ir::Type &Optional) {
    const Key HasValue = Key::slot(Slot::HasValue, *Mem.Builtin.Bool);
    const ir::Type &Element = ListView::elementType(Optional);
    const Argument *Given = argument("other");
    if (Given && isSame(*Given->Type, Optional))
      return Running.valueOf(*Given);
    const ir::Class *Tag = Given ? Given->Type->Record : nullptr;
    const bool Empty = !Given || (Tag && Tag->IsEmpty);
    if (Element.isNone() ||
        (!Empty && Tag && !Mem.Types.tensorType(*Given->Type) &&
         !isSame(*Given->Type, Element)))
      return nullptr;
    const Value *New =
        Mem.with(Mem.aggregate({}), HasValue,
                 Mem.integer(Terms.number(!Empty), *HasValue.Type));
    return Empty ? New
                 : Mem.with(New, Key::slot(Slot::Contents, Element),
                            Running.valueOf(*Given));
  }

  const Value *newList(const ir::Type &Container, ArrayRef<Argument> From) {
    const Key Length = ListView::lengthKey(Mem);
    const ir::Type &Element = ListView::elementType(Container);
    const auto Sized = [&](const Value *Held, Integer Count) {
      return Mem.with(Held, Length,
                      Mem.integer(Terms.number(Count), *Length.Type));
    };
    if (From.empty())
      return Sized(Mem.aggregate({}), 0);
    const Argument &First = From[0];
    const Value *Given = Running.valueOf(First);
    if (Element.isNone())
      return nullptr;
    if (const auto All = From.size() > 1 && Element.isInteger()
                             ? itemsBetween(Running, First, From[1])
                             : std::nullopt) {
      return Sized(listOf(*All, Element), All->size());
    }
    if (First.ByReference && isSame(*First.Type, Element))
      return Sized(Mem.with(Mem.aggregate({}),
                            Key::element(Terms.number(0), Element), Given),
                   1);
    if (const auto List =
            ListView::of(Mem, Running.temporary(Given), *First.Type);
        List && !First.Type->isPointer()) {
      const Value *Held = Mem.load(List->Address);
      return List->Type.isArray() ? Mem.with(Held, Length, List->length())
                                  : Held;
    }
    const auto *Count = dyn_cast<Int>(Given);
    if (!Count)
      return nullptr;
    ++Running.Allocations;
    Running.Record.noteSize(SizeUse::Kind::Allocation, Count, *Use.At);
    const bool Filled = From.size() > 1 && isSame(*From[1].Type, Element);
    return Mem.with(Mem.aggregate(Filled
                                      ? Origin{.Gives = Origin::Kind::Repeat,
                                               .Same = Running.valueOf(From[1])}
                                      : Origin()),
                    Length, Running.held(Count, nullptr, First.Written));
  }

  const Value *listOf(ArrayRef<const Int *> All, const ir::Type &Element) {
    const Value *List = Mem.aggregate({});
    for (const auto [Index, Each] : enumerate(All))
      List = Mem.with(
          List,
          Key::element(Terms.number(Index * Element.stepBytes()), Element),
          asElement(Mem, *Each, Element));
    return List;
  }

  /// Those of a short list of integers that a new length leaves.
  const Value *keptItems(const ListView &List, Term Length) {
    const std::optional<Integer> Count = Length.constant();
    const auto Old = Count > 0 && List.Element.isInteger()
                         ? items(Mem.load(List.Address), List.Element)
                         : std::nullopt;
    return Old ? listOf(ArrayRef(*Old).take_front(*Count), List.Element)
               : Mem.aggregate({});
  }

  const Value *onList(const ListView &List) {
    const Key Length = ListView::lengthKey(Mem);
    switch (Contract.Does) {
    case Effect::Length: {
      Int Draft;
      // What the length was computed from has been judged as an allocation.
      Draft.Number = List.length()->Number;
      Draft.Source = Use.At;
      Draft.Measures = Int::Measure::Length;
      if (const symbolic::Atom *Symbol = Draft.Number.atom();
          Symbol && !Mem.Owner.about(Symbol).Read)
        Mem.Owner.describe(Symbol).Read = Use.At;

      if (const Origin *From = dimensionsIn(Mem.load(List.Address)))
        From->Of->RankRead = true;
      return give(Mem.integer(Draft, Type));
    }
    case Effect::IsEmpty:
      return give(equals(List.length()->Number, 0));
    case Effect::Element: {
      const Int *Index = integer("index");
      if (!Index)
        return nullptr;
      Running.Record.noteSize(List.Type.isArray()
                                  ? SizeUse::Kind::Small
                                  : SizeUse::Kind::HostSubscript,
                              Index, *Use.At);
      return giveAddress(List.element(Index->Number.is(-1) && !argument("index")
                                          ? List.length()->Number - 1
                                          : Index->Number));
    }
    case Effect::Begin:
      return give(List.begin());
    case Effect::End:
      return give(advance(Running, *Use.At, List.begin(), List.Element,
                          *Mem.integer(List.length()->Number), Move::Forwards));
    case Effect::Resize: {
      const Int *Count = integer("count");
      if (!Count)
        return nullptr;
      // To resize to 0 is to release.
      Running.Allocations += !Count->Number.is(0);
      Running.Record.noteSize(SizeUse::Kind::Allocation, Count, *Use.At);
      if (const Argument *Given = argument("count"))
        Count = cast<Int>(Running.held(Count, nullptr, Given->Written));
      Mem.store(List.Address, List.Type,
                Mem.with(keptItems(List, Count->Number), Length, Count));
      return Mem.unknown();
    }
    case Effect::Shorten:
      Mem.store(List.Address, List.Type,
                Mem.with(Mem.load(List.Address), Length,
                         Mem.integer(List.length()->Number - 1, *Length.Type)));
      return Mem.unknown();
    case Effect::Refill: {
      const Value *New =
          newList(List.Type, ArrayRef(Use.Arguments).drop_front());
      if (!New)
        return nullptr;
      Mem.store(List.Address, List.Type, New);
      return Mem.unknown();
    }
    default: {
      const Value *New = constructFrom(*this, List.Element,
                                       ArrayRef(Use.Arguments).drop_front());
      if (!New && Use.Arguments.size() != 2)
        return nullptr;
      New = New ? New : value("other");
      const Term Before = List.length()->Number;
      Mem.store(List.element(Before), List.Element, New);
      Running.Record.noteTableEntry(List.element(Before), New);
      Running.Record.handOver(New, Use.At, /*Escapes=*/true);
      Mem.store(List.Address, List.Type,
                Mem.with(Mem.load(List.Address), Length,
                         Mem.integer(Before + 1, *Length.Type)));
      return giveAddress(List.element(Before));
    }
    }
  }

  const Value *sameLists() {
    const Value *First = value("self"), *Second = value("other");
    const Origin *Left = dimensionsIn(First), *Right = dimensionsIn(Second);
    if (!First || !Second || (!Left && !Right))
      return nullptr;
    Condition Same = Terms.flag(Provenance::Unknown);
    if (Left && Right && Left->Gives == Right->Gives) {
      Same = Left->Gives == Origin::Kind::Sizes
                 ? Geometry.sameSizes(*Left->Of, *Right->Of)
                 : Geometry.sameStrides(*Left->Of, *Right->Of);
    } else if (const auto Wanted = items(Left ? Second : First)) {
      const Origin &List = Left ? *Left : *Right;
      List.Of->RankRead = true;
      Same = equals(List.Of->Rank, Wanted->size());
      for (const auto [Dimension, Each] : enumerate(*Wanted))
        Same = Same &&
               equals(Each,
                      List.Gives == Origin::Kind::Sizes
                          ? Geometry.size(*List.Of, Dimension, Mem.Now.Path)
                          : Geometry.stride(*List.Of, Dimension, Mem.Now.Path));
    } else {
      Mem.Now.Path = Mem.Now.Path.withMaybeChecked((Left ? Left : Right)->Of,
                                                   *Use.At, Mem.Owner);
    }
    return give(Contract.Does == Effect::Equal ? Same : !Same);
  }

  /// For a short list that the code has filled itself.
  std::optional<Term> productOfItems() {
    const Argument *Self = argument("self"), *Operation = argument("operation");
    const Int *Initial = integer("initial");
    const auto *First =
        Self ? dyn_cast<Pointer>(Running.valueOf(*Self)) : nullptr;
    if (!First || !Initial || !Operation || !multiplies(*Operation) ||
        dimensionsIn(Mem.surroundings(*First)))
      return std::nullopt;
    const std::optional<Items> All = itemsBetween(Running, *Self, Self[1]);
    if (!All)
      return std::nullopt;
    Term Product = Initial->Number;
    for (const Int *Each : *All)
      Product = Product * Each->Number;
    return Product;
  }

  const Value *productOfAll() {
    if (!Type.isInteger())
      return nullptr;
    Int Draft;
    Draft.Source = Use.At;
    Draft.Measures = Int::Measure::Total;
    if (const std::optional<Term> Exact = productOfItems()) {
      Draft.Number = *Exact;
      return give(Mem.integer(Draft, Type));
    }
    const Origin *Given = nullptr;
    for (const Argument &Each : Use.Arguments) {
      const Value *List = Running.valueOf(Each);
      if (const auto *Start = dyn_cast<Pointer>(List))
        List = Mem.surroundings(*Start);
      if (const Origin *From = dimensionsIn(List))
        Draft.Of = From->Of;
      if (const auto *Items = dyn_cast<Aggregate>(List);
          Items && !Given && Items->Entries.empty() &&
          Items->Rest->Source == Provenance::Input)
        Given = Items->Rest;
    }
    const Argument *Operation = argument("operation");
    const bool Narrows = (Draft.Of || Given) && Operation &&
                         multiplies(*Operation) && Type.stepBytes() == 4;
    const ir::Type &Exact = Narrows ? *Mem.Builtin.Int64 : Type;
    Draft.Number = Mem.Owner.symbol({0, rangeOf(Exact).High},
                                    Draft.Of || Narrows ? Provenance::Estimate
                                                        : Provenance::Unknown,
                                    {.Is = SymbolInfo::Role::Total,
                                     .Read = Narrows ? nullptr : Use.At,
                                     .Of = Draft.Of,
                                     .From = Given});
    if (Draft.Of)
      Mem.assume(Draft.Number <= Geometry.total(*Draft.Of, Mem.Now.Path));
    const Int *Product = Mem.integer(Draft, Exact);
    return give(Narrows ? convert(Running, *Product, Type, *Use.At) : Product);
  }
};

} // namespace

const Value *applyToLists(const ContractCall &Use) {
  return ListEffects(Use).onLists();
}

const Value *applyToOptionals(const ContractCall &Use) {
  return ListEffects(Use).onOptional();
}

} // namespace cuda_tidy::models
