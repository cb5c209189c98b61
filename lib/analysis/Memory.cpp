// Loads and stores.

#include "analysis/Memory.h"

#include "symbolic/Rewrite.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuda_tidy::analysis {

/// An array with more stored elements forgets the oldest ones.
constexpr size_t MaxEntries = 96;
/// A subscript that is not a constant selects among at most so many.
constexpr size_t MaxCandidates = 24;

static bool isTensorList(QualType Type, Library &Libraries, int Depth = 0) {
  if (Type.isNull() || Depth > 2)
    return false;
  if (Libraries.tensorType(Type))
    return true;
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsRecordDecl());
  if (!Instance || Instance->getTemplateArgs().size() == 0)
    return false;
  const TemplateArgument &Element = Instance->getTemplateArgs()[0];
  return Element.getKind() == TemplateArgument::Type &&
         isTensorList(Element.getAsType(), Libraries, Depth + 1);
}

StringRef Memory::nameOf(const Origin &From, const Key &Part) {
  if (From.Name.empty())
    return {};
  if (Part.Offset) {
    const std::optional<Integer> Offset = Part.Offset.constant();
    if (!Offset)
      return {};
    // A pointer to one struct is not written with a subscript.
    if (From.Pointee && *Offset == 0 && !Part.Type.isNull() &&
        !Part.Type->isScalarType())
      return From.Arrow ? Owner.save(From.Name + "->") : From.Name;
    return Owner.save(From.Name + "[" +
                      symbolic::toString(*Offset / sizeOf(Part.Type)) + "]");
  }
  if (!Part.Declared)
    return {};
  return From.Name == "this"
             ? Part.Declared->getName()
             : Owner.save(From.Name + (From.Name.ends_with("->") ? "" : ".") +
                          Part.Declared->getName());
}

const Value *Memory::supplySymbol(const Origin &From, const Key &Part,
                                  const Expr *Read) {
  // All tensors that a loop reaches in a list are one tensor, so that a check
  // in one loop covers a use in another.
  static constexpr char AnyElement = 0;
  const bool Varies = Part.Offset && !Part.Offset.constant();
  const bool Listed = Part.Offset && isTensorList(Part.Type, Libraries);
  const void *Name = !Part.Offset       ? Part.Field
                     : Listed && Varies ? static_cast<const void *>(&AnyElement)
                                        : Part.Offset.node();
  if (const Value *Known = From.Given.lookup(Name))
    return Known;

  Origin Child{.Known = From.Known,
               .Untrusted = From.Untrusted,
               .Private = From.Private,
               .Indexed = From.Indexed || Varies,
               .Parent = &From,
               .HeldBy =
                   Part.Declared && Part.Declared->getType()->isRecordType()
                       ? Part.Declared
                       : nullptr,
               .Name = nameOf(From, Part)};
  if (Listed && !Varies)
    Child.General = supplySymbol(
        From, {.Offset = Terms.symbol({}, {}), .Type = Part.Type}, Read);
  else if (From.General && isTensorList(Part.Type, Libraries))
    Child.General = read(From.General, Part);
  if (Part.Field == &part::Length)
    return From.Given[Name] =
               integer(Owner.symbol({0, Integer(1) << 56}, From.Known,
                                    {.Read = Read, .From = &From}),
                       Part.Type, Read);
  if (const auto *Bits = dyn_cast_or_null<FieldDecl>(Part.Declared);
      Bits && Bits->isBitField() && !Bits->getBitWidth()->isValueDependent())
    Child.Bits = Bits->getBitWidth()
                     ->EvaluateKnownConstInt(Bits->getASTContext())
                     .getZExtValue();
  const Value *New = fresh(Part.Type, Child, Read);
  if (const auto *Number = dyn_cast<Int>(New);
      Number && Part.Declared && From.Known == Knowledge::Input) {
    Seen.StoredInputs.push_back({&From, Part.Declared, Number->Number});
    if (From.HeldBy)
      Seen.StoredInputs.push_back(
          {From.Parent, From.HeldBy, Number->Number, Part.Declared});
  }
  return From.Given[Name] = New;
}

const Value *Memory::supply(const Origin &From, const Key &Part,
                            const Expr *Read) {
  using Kind = Origin::Kind;
  switch (From.Gives) {
  case Kind::Symbols:
    return supplySymbol(From, Part, Read);
  case Kind::Zero:
    return zero(Part.Type);
  case Kind::Repeat:
    return Part.Offset ? From.Same : supplySymbol(From, Part, Read);
  case Kind::Sizes:
  case Kind::Strides:
    if (!Part.Offset)
      return integer(From.Of->Rank, Part.Type, Read);
    return dimension(
        *From.Of,
        From.Gives == Kind::Sizes ? Int::Measure::Size : Int::Measure::Stride,
        Part.Offset / Terms.number(sizeOf(Part.Type)), Part.Type, Read);
  case Kind::Either:
  case Kind::Blurred:
    break;
  }
  const void *Name = Part.Offset ? Part.Offset.node() : Part.Field;
  if (const Value *Known = From.Given.lookup(Name))
    return Known;
  const Value *First = read(From.First, Part, Read);
  const Value *New =
      From.Second ? choose(From.Test, First, read(From.Second, Part, Read))
                  : blur(First);
  return From.Given[Name] = New;
}

const Value *Memory::read(const Value *Whole, const Key &Part,
                          const Expr *Read) {
  if (isa<Choice>(Whole))
    return map(Whole, [&](const Value *One) { return read(One, Part, Read); });
  if (const auto *Struct = dyn_cast<TensorValue>(Whole);
      Struct && Struct->Fields)
    Whole = Struct->Fields;
  const auto *Parts = dyn_cast<Aggregate>(Whole);
  if (!Parts)
    return lost(Part.Type);

  // "sizes[flag ? 0 : 1]" is one of two known elements.
  if (const Condition Test =
          Part.Offset ? firstChoice(Part.Offset) : Condition();
      Test.node()) {
    const Term Then = symbolic::Rewrite().assume(Test)(Part.Offset);
    const Term Else = symbolic::Rewrite().assume(!Test)(Part.Offset);
    if (Then.constant() && Else.constant())
      return choose(Test, read(Parts, {nullptr, Then, Part.Type}, Read),
                    read(Parts, {nullptr, Else, Part.Type}, Read));
  }

  SmallVector<std::pair<Condition, const Value *>> Candidates;
  const Value *Result = nullptr;
  for (const auto &[Stored, Holds] : llvm::reverse(Parts->Entries)) {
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
  if (Candidates.size() > MaxCandidates)
    return lost(Part.Type);
  // A subscript is taken to stay within a table whose elements are all given.
  if (!Result && !Candidates.empty() &&
      Parts->Rest->Gives == Origin::Kind::Zero)
    Result = Candidates.pop_back_val().second;
  if (!Result)
    Result = supply(*Parts->Rest, Part, Read);
  for (const auto &[Same, Holds] : llvm::reverse(Candidates))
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
    if (!Old || Old->Entries.size() >= MaxEntries)
      Old = aggregate({});
    Aggregate *Changed = Owner.make(*Old);
    llvm::erase_if(Changed->Entries,
                   [&](const auto &Entry) { return Entry.first == Part; });
    Changed->Entries.emplace_back(Part, New);
    return Changed;
  });
}

const Value *Memory::contentsOf(const Object &Target) const {
  const Value *Stored = Now.Contents.lookup(&Target);
  return Stored ? Stored : Target.Initial ? Target.Initial : Unknown;
}

const Value *Memory::surroundings(const Pointer &Address) {
  if (!Address.Target)
    return Unknown;
  const Value *At = contentsOf(*Address.Target);
  for (const Key &Part : Address.Path)
    At = read(At, Part);
  return At;
}

/// Whether a stored value can stand for a load of this type.
static bool suits(const Value *Stored, QualType Type) {
  if (Type.isNull() || Type->isDependentType())
    return true;
  if (isa<Int>(Stored))
    return Type->isArithmeticType() || Type->isEnumeralType();
  return !isa<Aggregate, TensorValue>(Stored) || !Type->isScalarType();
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

const Value *Memory::load(const Value *Address, QualType Type,
                          const Expr *Read) {
  Address = withoutNull(Address);
  if (const auto *Both = dyn_cast<Choice>(Address))
    return choose(Both->Test, load(Both->Then, Type, Read),
                  load(Both->Else, Type, Read));
  if (isa<Callable>(Address))
    return Address;
  const auto *From = dyn_cast<Pointer>(Address);
  if (!From || !From->Target)
    return lost(Type);
  const Value *At = contentsOf(*From->Target);
  for (const Key &Part : From->Path)
    At = read(At, Part, Read);
  if (From->Offset)
    At = read(At, {.Offset = From->Offset, .Type = Type}, Read);
  // The path may since have settled which branch was taken.
  for (const Int *Either;
       (Either = dyn_cast<Int>(At)) && Either->Test.node();) {
    const std::optional<bool> Taken = Now.Known.decides(Either->Test);
    if (!Taken || !Either->Left)
      break;
    At = *Taken ? Either->Left : Either->Right;
  }
  return At != Unknown && suits(At, Type) ? At : lost(Type);
}

const Value *Memory::update(const Value *Whole, ArrayRef<Key> Route,
                            const Value *New) {
  if (Route.size() > 1)
    New = update(read(Whole, Route[0]), Route.drop_front(), New);
  return Route.empty() ? New : with(Whole, Route[0], New);
}

void Memory::storeSurroundings(const Pointer &Address, const Value *New) {
  if (Address.Target) {
    const Value *Whole = update(contentsOf(*Address.Target), Address.Path, New);
    Now.Contents.set(Address.Target, Whole);
  }
}

void Memory::storeElements(const Pointer &Address, const Value *New) {
  if (const auto *Before = dyn_cast<Aggregate>(surroundings(Address)))
    for (const auto &[Part, Holds] : Before->Entries)
      if (Part.Field == &part::Length)
        New = with(New, Part, Holds);
  storeSurroundings(Address, New);
}

void Memory::store(const Value *Address, QualType Type, const Value *New) {
  forEachAlternative(
      withoutNull(Address), Terms.truth(true),
      [&](const Value *One, Condition When) {
        const auto *To = dyn_cast<Pointer>(One);
        if (!To || !To->Target)
          return;
        const Value *Stored =
            When.isTrue() ? New : choose(When, New, load(To, Type));
        // Numbers that are not followed need no entry in a buffer of them.
        if (To->Offset && Stored == Unknown && To->Path.empty() &&
            !Now.Contents.lookup(To->Target))
          return;
        if (To->Offset)
          Stored = with(surroundings(*To), {.Offset = To->Offset, .Type = Type},
                        Stored);
        storeSurroundings(*To, Stored);
      });
}

void Memory::release(ArrayRef<const Object *> Dead) {
  for (const Object *Each : llvm::reverse(Dead))
    Now.Contents.erase(Each);
}

} // namespace cuda_tidy::analysis
