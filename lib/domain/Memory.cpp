// Loads and stores.

#include "domain/Memory.h"

#include "domain/ListView.h"
#include "domain/OwningObject.h"
#include "domain/Thresholds.h"
#include "symbolic/Rewrite.h"

using namespace llvm;

namespace cuda_tidy::domain {

bool Memory::isTensorList(const ir::Type &Type, unsigned Depth) const {
  // Deep enough for a list of lists, or of optionals.
  return Type.Record && Depth <= 2 &&
         (Types.tensorType(Type) ||
          isTensorList(ListView::elementType(Type), Depth + 1));
}

StringRef Memory::nameOf(const Origin &From, const Key &Part) {
  if (From.Name.empty())
    return {};
  if (Part.Offset) {
    const std::optional<Integer> Offset = Part.Offset.constant();
    if (!Offset)
      return {};
    // A pointer to one struct is not written with a subscript.
    if (From.Pointee && *Offset == 0 && !Part.Type->isNone() &&
        !Part.Type->isScalar())
      return From.Arrow ? Owner.save(From.Name + "->") : From.Name;
    return Owner.save(From.Name + "[" +
                      symbolic::toString(*Offset / Part.Type->stepBytes()) +
                      "]");
  }
  if (!Part.Field)
    return {};
  return From.Name == "this"
             ? Part.Field->Name
             : Owner.save(From.Name + (From.Name.ends_with("->") ? "" : ".") +
                          Part.Field->Name);
}

const Value *Memory::supplySymbol(const Origin &From, const Key &Part,
                                  const ir::Node *Read) {
  // All tensors that a loop reaches in a list are one tensor, so that a check
  // in one loop covers a use in another.
  const bool Varies = Part.Offset && !Part.Offset.constant();
  const bool Listed = Part.Offset && isTensorList(*Part.Type);
  const std::pair Name(&From, (Listed && Varies ? Key() : Part).identity());
  if (const Value *Earlier = Supplied.lookup(Name))
    return Earlier;

  Origin Child{.Source = From.Source,
               .Untrusted = From.Untrusted,
               .Private = From.Private,
               .Indexed = From.Indexed || Varies,
               .Parent = &From,
               .HeldBy = Part.Field && Part.Field->Type->isRecord() ? Part.Field
                                                                    : nullptr,
               .ReadFrom = Part.Field,
               .Name = nameOf(From, Part)};
  if (Listed && !Varies)
    Child.General = supplySymbol(
        From, Key::element(Terms.symbol({}, {}), *Part.Type), Read);
  else if (From.General && isTensorList(*Part.Type))
    Child.General = read(From.General, Part);
  if (Part.Hidden == Slot::Length)
    return Supplied[Name] =
               integer(Owner.symbol({0, threshold::Elements}, From.Source,
                                    {.Read = Read, .From = &From}),
                       *Part.Type, Read);
  Child.Bits = Part.Field ? Part.Field->Bits : 0;
  const Value *New = fresh(*Part.Type, Child, Read);
  if (const auto *Number = dyn_cast<Int>(New);
      Number && Part.Field && From.Source == Provenance::Input) {
    Trace.StoredInputs.push_back({&From, Part.Field, Number->Number});
    if (From.HeldBy)
      Trace.StoredInputs.push_back(
          {From.Parent, From.HeldBy, Number->Number, Part.Field});
  }
  return Supplied[Name] = New;
}

const Value *Memory::supply(const Origin &From, const Key &Part,
                            const ir::Node *Read) {
  using Kind = Origin::Kind;
  switch (From.Gives) {
  case Kind::Symbols:
    return supplySymbol(From, Part, Read);
  case Kind::Zero:
    return zero(*Part.Type);
  case Kind::Repeat:
    if (const auto *Any = dyn_cast<TensorValue>(From.Same);
        Any && Any->Layout->Pieces && Part.Offset && Part.Offset.constant()) {
      const Value *&Piece = Supplied[{&From, Part.identity()}];
      if (!Piece) {
        TensorValue *New = Owner.make<TensorValue>();
        New->Layout = &Trace.Geometry.piece(
            *Any->Layout, *Part.Offset.constant() / Part.Type->stepBytes());
        Piece = New;
      }
      return Piece;
    }
    return Part.Offset ? From.Same : supplySymbol(From, Part, Read);
  case Kind::Sizes:
  case Kind::Strides:
    if (!Part.Offset)
      return integer(From.Of->Rank, *Part.Type, Read);
    return dimension(
        *From.Of,
        From.Gives == Kind::Sizes ? Int::Measure::Size : Int::Measure::Stride,
        Part.Offset / Terms.number(Part.Type->stepBytes()), *Part.Type, Read);
  case Kind::Either:
  case Kind::Havocked:
    break;
  }
  const std::pair Name(&From, Part.identity());
  if (const Value *Earlier = Supplied.lookup(Name))
    return Earlier;
  const Value *First = read(From.First, Part, Read);
  const Value *New =
      From.Second ? choose(From.Test, First, read(From.Second, Part, Read))
                  : havoc(First);
  return Supplied[Name] = New;
}

const Value *Memory::read(const Value *Whole, const Key &Part,
                          const ir::Node *Read) {
  if (isa<Choice>(Whole))
    return map(Whole, [&](const Value *One) { return read(One, Part, Read); });
  if (const auto *Struct = dyn_cast<TensorValue>(Whole);
      Struct && Struct->Fields)
    Whole = Struct->Fields;
  const auto *Parts = dyn_cast<Aggregate>(Whole);
  if (!Parts)
    return unknown(*Part.Type);

  // "sizes[flag ? 0 : 1]" is one of two known elements.
  if (const Condition Test =
          Part.Offset ? firstChoice(Part.Offset) : Condition();
      Test.node()) {
    const Term Then = symbolic::Rewrite().assume(Test)(Part.Offset);
    const Term Else = symbolic::Rewrite().assume(!Test)(Part.Offset);
    if (Then.constant() && Else.constant())
      return choose(Test, read(Parts, Key::element(Then, *Part.Type), Read),
                    read(Parts, Key::element(Else, *Part.Type), Read));
  }

  SmallVector<std::pair<Condition, const Value *>> Candidates;
  const Value *Result = nullptr;
  for (const auto &[Stored, Holds] : reverse(Parts->Entries)) {
    if (Stored == Part) {
      Result = Holds;
      break;
    }
    if (!Stored.Offset || !Part.Offset ||
        (Stored.Offset.constant() && Part.Offset.constant()))
      continue;
    if (const Condition Same = equals(Stored.Offset, Part.Offset);
        !Same.isFalse())
      Candidates.emplace_back(Same, Holds);
  }
  if (Candidates.size() > threshold::SubscriptCandidates)
    return unknown(*Part.Type);
  // A subscript is taken to stay within a table whose elements are all given.
  if (!Result && !Candidates.empty() &&
      Parts->Rest->Gives == Origin::Kind::Zero)
    Result = Candidates.pop_back_val().second;
  if (!Result)
    Result = supply(*Parts->Rest, Part, Read);
  for (const auto &[Same, Holds] : reverse(Candidates))
    Result = choose(Same, Holds, Result);
  return Result;
}

const Value *Memory::with(const Value *Whole, const Key &Part,
                          const Value *New) {
  return map(Whole, [&](const Value *One) -> const Value * {
    if (const auto *Struct = dyn_cast<TensorValue>(One);
        Struct && Struct->Fields) {
      TensorValue *Changed = Owner.make(*Struct);
      Changed->Fields = cast<Aggregate>(with(Struct->Fields, Part, New));
      return Changed;
    }
    const auto *Old = dyn_cast<Aggregate>(One);
    if (!Old || Old->Entries.size() >= threshold::Entries)
      Old = aggregate({});
    SmallVector<Aggregate::Entry, 16> Entries;
    copy_if(Old->Entries, std::back_inserter(Entries),
            [&](const auto &Entry) { return Entry.first != Part; });
    Entries.emplace_back(Part, New);
    Aggregate *Changed = Owner.make(*Old);
    Changed->Entries = Owner.copy(Entries);
    return Changed;
  });
}

const Value *Memory::contentsOf(const Object &Target) {
  OutsideReads += Target.Lives == Object::Lifetime::Outside;
  const Value *Stored = Now.Contents.lookup(&Target);
  return Stored ? Stored : Target.Initial ? Target.Initial : Unknown;
}

const Value *Memory::surroundings(const Pointer &Address) {
  if (!Address.Target)
    return Unknown;
  const Value *At = contentsOf(*Address.Target);
  for (const Key &Part : Address.Route)
    At = read(At, Part);
  return At;
}

/// Whether a stored value can stand for a load of this type.
static bool suits(const Value *Stored, const ir::Type &Type) {
  if (Type.isNone() || Type.IsDependent)
    return true;
  if (isa<Int>(Stored))
    return Type.isNumber();
  return !isa<Aggregate, TensorValue>(Stored) || !Type.isScalar();
}

const Value *Memory::withoutNull(const Value *Address) {
  const auto *Both = dyn_cast<Choice>(Address);
  if (!Both)
    return Address;
  const Value *Then = withoutNull(Both->Then), *Else = withoutNull(Both->Else);
  const auto IsNull = [](const Value *One) {
    return isa<Pointer>(One) && !cast<Pointer>(One)->Target;
  };
  if (IsNull(Then) || IsNull(Else))
    return IsNull(Then) ? Else : Then;
  return Then == Both->Then && Else == Both->Else
             ? Both
             : choose(Both->Test, Then, Else);
}

const Value *Memory::load(const Value *Address, const ir::Type &Type,
                          const ir::Node *Read) {
  Address = withoutNull(Address);
  if (const auto *Both = dyn_cast<Choice>(Address))
    return choose(Both->Test, load(Both->Then, Type, Read),
                  load(Both->Else, Type, Read));
  if (isa<Callable>(Address))
    return Address;
  const auto *From = dyn_cast<Pointer>(Address);
  if (!From || !From->Target)
    return unknown(Type);
  const Value *At = contentsOf(*From->Target);
  for (const Key &Part : From->Route)
    At = read(At, Part, Read);
  if (From->Offset)
    At = read(At, Key::element(From->Offset, Type), Read);
  // The path may since have settled which branch was taken.
  for (const Int *Either;
       (Either = dyn_cast<Int>(At)) && Either->Test.node();) {
    const std::optional<bool> Taken = Now.Path.decides(Either->Test);
    if (!Taken || !Either->Left)
      break;
    At = *Taken ? Either->Left : Either->Right;
  }
  if (const auto *Loaded = dyn_cast<Pointer>(At);
      Loaded && Loaded->Offset && !From->Offset && endsInUsersField(*From) &&
      mayPointToData(*From->Route.back().Type, Types)) {
    Pointer *Marked = Owner.make(*Loaded);
    Marked->LoadedFrom = From;
    return Marked;
  }
  if (HasChangedTensors)
    At = afterChanges(At);
  return At != Unknown && suits(At, Type) ? At : unknown(Type);
}

const Value *Memory::afterChanges(const Value *Any) {
  return map(Any, [&](const Value *One) {
    const auto *Old = dyn_cast<TensorValue>(One);
    if (!Old || !Old->Changed)
      return One;
    return map(contentsOf(*Old->Changed), [&](const Value *New) {
      return New == Old ? New : afterChanges(New);
    });
  });
}

void Memory::changeTensor(const Value *Held,
                          function_ref<const Value *(const TensorValue &)> To) {
  forEachAlternative(Held, Terms.truth(true),
                     [&](const Value *One, Condition When) {
                       const auto *Old = dyn_cast<TensorValue>(One);
                       const Value *New = Old ? To(*Old) : One;
                       if (New == One)
                         return;
                       if (!Old->Changed)
                         Old->Changed = allocate({}, Old)->Target;
                       HasChangedTensors = true;
                       Now.Contents.set(Old->Changed, choose(When, New, Old));
                     });
}

const Value *Memory::update(const Value *Whole, ArrayRef<Key> Route,
                            const Value *New) {
  if (Route.size() > 1)
    New = update(read(Whole, Route[0]), Route.drop_front(), New);
  return with(Whole, Route[0], New);
}

void Memory::storeSurroundings(const Pointer &Address, const Value *New) {
  if (!Address.Target)
    return;
  if (!Address.Route.empty())
    New = update(contentsOf(*Address.Target), Address.Route, New);
  Now.Contents.set(Address.Target, New);
}

void Memory::storeElements(const Pointer &Address, const Value *New) {
  if (const auto *Before = dyn_cast<Aggregate>(surroundings(Address)))
    for (const auto &[Part, Holds] : Before->Entries)
      if (Part.Hidden == Slot::Length)
        New = with(New, Part, Holds);
  storeSurroundings(Address, New);
}

void Memory::store(const Value *Address, const ir::Type &Type,
                   const Value *New) {
  forEachAlternative(
      withoutNull(Address), Terms.truth(true),
      [&](const Value *One, Condition When) {
        const auto *To = dyn_cast<Pointer>(One);
        if (!To || !To->Target)
          return;
        const Value *Stored =
            When.isTrue() ? New : choose(When, New, load(To, Type));
        // Numbers that are not followed need no entry in a buffer of them.
        if (To->Offset && Stored == Unknown && To->Route.empty() &&
            !Now.Contents.lookup(To->Target))
          return;
        if (To->Offset)
          Stored =
              with(surroundings(*To), Key::element(To->Offset, Type), Stored);
        storeSurroundings(*To, Stored);
      });
}

void Memory::release(ArrayRef<const Object *> Dead) {
  for (const Object *Each : reverse(Dead))
    Now.Contents.erase(Each);
}

} // namespace cuda_tidy::domain
