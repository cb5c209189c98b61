// The effects on lists and optionals.

#include "analysis/Effects.h"
#include "analysis/ListView.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

/// The tensor whose sizes or strides a list is, unchanged.
static const Origin *dimensionsIn(const Value *List) {
  const auto *Parts = dyn_cast_or_null<Aggregate>(List);
  return Parts && Parts->Rest->Of && Parts->Entries.empty() ? Parts->Rest
                                                            : nullptr;
}

const Value *Effects::newList() {
  const Key Length = ListView::lengthKey(Mem.context());
  const QualType Element = ListView::elementType(Type);
  const auto Sized = [&](const Value *Items, Integer Count) {
    return Mem.with(Items, Length,
                    Mem.integer(Terms.number(Count), Length.Type));
  };
  if (Made.Arguments.empty())
    return Sized(Mem.aggregate({}), 0);
  const Argument &First = Made.Arguments[0];
  const Value *Given = Running.valueOf(First);
  if (Element.isNull())
    return nullptr;
  if (First.ByReference &&
      Mem.context().hasSameUnqualifiedType(First.Type, Element))
    return Sized(Mem.with(Mem.aggregate({}),
                          {.Offset = Terms.number(0), .Type = Element}, Given),
                 1);
  if (const auto List = ListView::of(Mem, Running.Shared.Libraries,
                                     Running.temporary(Given), First.Type);
      List && !First.Type->isPointerType()) {
    const Value *Items = Mem.load(List->Address, {});
    return List->Type->isArrayType() ? Mem.with(Items, Length, List->length())
                                     : Items;
  }
  const auto *Count = dyn_cast<Int>(Given);
  if (!Count)
    return nullptr;
  Running.noteSize(SizeUse::Kind::Allocation, Count, *Made.At);
  const bool Filled =
      Made.Arguments.size() > 1 &&
      Mem.context().hasSameUnqualifiedType(Made.Arguments[1].Type, Element);
  return Mem.with(
      Mem.aggregate(Filled ? Origin{.Gives = Origin::Kind::Repeat,
                                    .Same = Running.valueOf(Made.Arguments[1])}
                           : Origin()),
      Length, Running.held(Count, nullptr, First.Written));
}

const Value *Effects::onList(const ListView &List) {
  const Key Length = ListView::lengthKey(Mem.context());
  switch (Contract.Does) {
  case Effect::Length: {
    Int Draft;
    // What the length was computed from has been judged as an allocation.
    Draft.Number = List.length()->Number;
    Draft.Source = Made.At;
    Draft.Measures = Int::Measure::Length;
    if (const symbolic::Atom *Symbol = Draft.Number.atom();
        Symbol && !Owner.about(Symbol).Read)
      Owner.describe(Symbol).Read = Made.At;

    if (const Origin *From = dimensionsIn(Mem.load(List.Address, {})))
      From->Of->RankRead = true;
    return give(Mem.integer(Draft, Type));
  }
  case Effect::IsEmpty:
    return give(equals(List.length()->Number, 0));
  case Effect::Element: {
    const Int *Index = integer("index");
    if (!Index)
      return nullptr;
    Running.noteSize(List.Type->isArrayType() ? SizeUse::Kind::Small
                                              : SizeUse::Kind::HostSubscript,
                     Index, *Made.At);
    return giveAddress(List.element(Index->Number.is(-1) && !argument("index")
                                        ? List.length()->Number - 1
                                        : Index->Number));
  }
  case Effect::Begin:
    return give(List.begin());
  case Effect::End:
    return give(Running.advance(*Made.At, List.begin(), List.Element,
                                *Mem.integer(List.length()->Number, {}), false,
                                false));
  case Effect::Resize: {
    const Int *Count = integer("count");
    if (!Count)
      return nullptr;
    Running.noteSize(SizeUse::Kind::Allocation, Count, *Made.At);
    Mem.store(
        List.Address, List.Type,
        Mem.with(Mem.aggregate({}), Length,
                 Running.held(Count, nullptr, argument("count")->Written)));
    return Mem.unknown();
  }
  default: {
    if (Made.Arguments.size() != 2)
      return nullptr;
    const Term Before = List.length()->Number;
    Mem.store(List.element(Before), List.Element, value("other"));
    Running.handOver(value("other"), Made.At, /*Escapes=*/true);
    Mem.store(List.Address, List.Type,
              Mem.with(Mem.load(List.Address, {}), Length,
                       Mem.integer(Before + 1, Length.Type)));
    return giveAddress(List.element(Before));
  }
  }
}

const Value *Effects::onOptional() {
  const Key HasValue{&part::HasValue, {}, Mem.context().BoolTy};
  const Argument *Self = argument("self");
  if (Contract.Does == Effect::NewOptional) {
    const QualType Element = ListView::elementType(Type);
    const Argument *Given = argument("other");
    const CXXRecordDecl *Tag =
        Given ? Given->Type->getAsCXXRecordDecl() : nullptr;
    const bool Empty = !Given || (Tag && Tag->isEmpty());
    if (Element.isNull() || Made.Arguments.size() > 1 ||
        (!Empty && Tag && !Running.Shared.Libraries.tensorType(Given->Type) &&
         !Mem.context().hasSameUnqualifiedType(Given->Type, Element)))
      return nullptr;
    const Value *New =
        Mem.with(Mem.aggregate({}), HasValue,
                 Mem.integer(Terms.number(!Empty), HasValue.Type));
    return give(Empty ? New
                      : Mem.with(New, {&part::Contents, {}, Element},
                                 Running.valueOf(*Given)));
  }
  if (!Self)
    return nullptr;
  const Condition Has =
      Running.truth(Mem.read(Running.valueOf(*Self), HasValue));
  if (Contract.Does == Effect::HasValue)
    return give(Has);
  const QualType Element = Type->isPointerType() && !Made.At->isGLValue() &&
                                   Contract.Does == Effect::Contents
                               ? Type->getPointeeType()
                               : Type;
  const Value *Address =
      Mem.member(Self->Passed, Self->Type, {&part::Contents, {}, Element});
  if (Contract.Does == Effect::Contents)
    return giveAddress(Address);
  const Value *Otherwise = value("other");
  return Otherwise
             ? give(Mem.choose(Has, Mem.load(Address, Element), Otherwise))
             : nullptr;
}

const Value *Effects::onLists() {
  if (Contract.Does == Effect::NewList)
    return newList();
  if (Contract.Does >= Effect::NewOptional)
    return onOptional();
  const Argument *Self = argument("self");
  if (!Self || !Self->ByReference)
    return nullptr;
  const std::optional<ListView> List =
      ListView::of(Mem, Running.Shared.Libraries, Self->Passed, Self->Type);
  return List ? onList(*List) : nullptr;
}

std::optional<SmallVector<const Int *, 4>> Effects::items(const Value *List,
                                                          QualType Element) {
  constexpr Integer MaxItems = 16;
  const ASTContext &Context = Mem.context();
  if (!isa_and_nonnull<Aggregate>(List))
    return std::nullopt;
  const std::optional<Integer> Count = Mem.Now.Known.valueOf(
      Mem.asInt(Mem.read(List, ListView::lengthKey(Context)), {})->Number);
  if (!Count || *Count > MaxItems)
    return std::nullopt;
  SmallVector<const Int *, 4> All;
  for (Integer Index = 0; Index < *Count; ++Index)
    All.push_back(Mem.asInt(
        Mem.read(List, {.Offset = Terms.number(Index * Mem.sizeOf(Element)),
                        .Type = Element}),
        Element));
  return All;
}

std::optional<SmallVector<Term, 4>> Effects::items(const Value *List) {
  const auto All = items(List, Mem.context().LongLongTy);
  if (!All)
    return std::nullopt;
  return llvm::to_vector<4>(llvm::map_range(*All, std::mem_fn(&Int::Number)));
}

const Value *Effects::sameLists() {
  const Value *First = value("self"), *Second = value("other");
  const Origin *Left = dimensionsIn(First), *Right = dimensionsIn(Second);
  if (!First || !Second || (!Left && !Right))
    return nullptr;
  Condition Same = Terms.flag(Knowledge::Lost);
  if (Left && Right && Left->Gives == Right->Gives) {
    Same = Left->Gives == Origin::Kind::Sizes
               ? Geometry.sameSizes(*Left->Of, *Right->Of)
               : Geometry.sameStrides(*Left->Of, *Right->Of);
  } else if (const auto Wanted = items(Left ? Second : First)) {
    const Origin &Known = Left ? *Left : *Right;
    Known.Of->RankRead = true;
    Same = equals(Known.Of->Rank, Wanted->size());
    for (const auto [Dimension, Each] : llvm::enumerate(*Wanted))
      Same = Same &&
             equals(Each,
                    Known.Gives == Origin::Kind::Sizes
                        ? Geometry.size(*Known.Of, Dimension, Mem.Now.Known)
                        : Geometry.stride(*Known.Of, Dimension, Mem.Now.Known));
  } else {
    Mem.Now.Known =
        Mem.Now.Known.vetting((Left ? Left : Right)->Of, *Made.At, Owner);
  }
  return give(Contract.Does == Effect::Equal ? Same : !Same);
}

/// std::multiplies, or a lambda that returns a product.
static bool multiplies(const Argument &Operation) {
  const CXXRecordDecl *Functor = Operation.Type->getAsCXXRecordDecl();
  if (!Functor || !Functor->isLambda())
    return Functor && contractName(*Functor) == "std::multiplies";
  const auto *Body = dyn_cast_or_null<CompoundStmt>(
      Functor->getLambdaCallOperator()->getBody());
  const auto *Return = Body && Body->size() == 1
                           ? dyn_cast<ReturnStmt>(Body->body_front())
                           : nullptr;
  const auto *Result = Return && Return->getRetValue()
                           ? dyn_cast<BinaryOperator>(
                                 Return->getRetValue()->IgnoreParenImpCasts())
                           : nullptr;
  return Result && Result->getOpcode() == BO_Mul;
}

const Value *Effects::productOfAll() {
  if (!Type->isIntegerType())
    return nullptr;
  Int Draft;
  Draft.Source = Made.At;
  Draft.Measures = Int::Measure::Total;
  const Origin *Given = nullptr;
  for (const Argument &Each : Made.Arguments) {
    const Value *List = Running.valueOf(Each);
    if (const auto *Start = dyn_cast<Pointer>(List))
      List = Mem.surroundings(*Start);
    if (const Origin *From = dimensionsIn(List))
      Draft.Of = From->Of;
    if (const auto *Items = dyn_cast<Aggregate>(List);
        Items && !Given && Items->Entries.empty() &&
        Items->Rest->Known == Knowledge::Input)
      Given = Items->Rest;
  }
  const Argument *Operation = argument("operation");
  const bool Narrows = (Draft.Of || Given) && Operation &&
                       multiplies(*Operation) && Mem.sizeOf(Type) == 4;
  const QualType Exact = Narrows ? Mem.context().LongLongTy : Type;
  Draft.Number =
      Owner.symbol({0, Mem.rangeOf(Exact).High},
                   Draft.Of || Narrows ? Knowledge::Estimate : Knowledge::Lost,
                   {.Is = SymbolInfo::Role::Total,
                    .Read = Narrows ? nullptr : Made.At,
                    .Of = Draft.Of,
                    .From = Given});
  if (Draft.Of)
    Running.assume(Draft.Number <= Geometry.total(*Draft.Of, Mem.Now.Known));
  const Int *Product = Mem.integer(Draft, Exact);
  return give(Narrows ? Running.convert(*Product, Type, *Made.At) : Product);
}

} // namespace cuda_tidy::analysis
