#include "models/Ranges.h"

#include "domain/ListView.h"
#include "interp/Arithmetic.h"
#include "models/Effects.h"
#include "models/MemoryUses.h"

using namespace llvm;

namespace cuda_tidy::models {

const ir::Type &elementOf(const ir::Type &Iterator) {
  return (Iterator.Record ? ListView::elementType(Iterator) : Iterator)
      .pointee();
}

static const Pointer *intoArray(const Value *Any) {
  const auto *Address = dyn_cast<Pointer>(Any);
  return Address && Address->Target && Address->Offset ? Address : nullptr;
}

static const Pointer *at(Memory &Mem, const Pointer &First,
                         const ir::Type &Element, Integer Index) {
  Pointer *Moved = Mem.Owner.make(First);
  Moved->Offset = First.Offset + Index * Element.stepBytes();
  return Moved;
}

static std::optional<Integer> shortCount(Memory &Mem, Term Bytes,
                                         const ir::Type &Element) {
  const std::optional<Integer> Known =
      Element.isInteger() ? Mem.Now.Path.valueOf(Bytes) : std::nullopt;
  if (!Known || *Known < 0 || *Known % Element.stepBytes() ||
      *Known / Element.stepBytes() > threshold::ShapeItems)
    return std::nullopt;
  return *Known / Element.stepBytes();
}

/// Each iterator of a temporary list points into a copy of its own.
static bool areInOneList(Memory &Mem, const Pointer &First,
                         const Pointer &Last) {
  const Value *Held = Mem.surroundings(First);
  return First.isInSameArrayAs(Last) ||
         (isa<Aggregate>(Held) && Held == Mem.surroundings(Last));
}

static std::optional<Integer>
countBetween(Machine &Running, const Argument &First, const Argument &End) {
  const ir::Type &Element = elementOf(*First.Type);
  const Pointer *Begin = intoArray(Running.valueOf(First)),
                *Last = intoArray(Running.valueOf(End));
  if (const auto *Count = dyn_cast<Int>(Running.valueOf(End)); Begin && Count)
    return shortCount(Running.Mem, Count->Number * Element.stepBytes(),
                      Element);
  return Begin && Last && areInOneList(Running.Mem, *Begin, *Last)
             ? shortCount(Running.Mem, Last->Offset - Begin->Offset, Element)
             : std::nullopt;
}

static Items load(Memory &Mem, const Pointer &First, const ir::Type &Element,
                  Integer Count) {
  Items All;
  for (Integer Index = 0; Index < Count; ++Index)
    All.push_back(
        Mem.asInt(Mem.load(at(Mem, First, Element, Index), Element), Element));
  return All;
}

std::optional<Items> itemsBetween(Machine &Running, const Argument &First,
                                  const Argument &End) {
  const std::optional<Integer> Count = countBetween(Running, First, End);
  if (!Count)
    return std::nullopt;
  return load(Running.Mem, *intoArray(Running.valueOf(First)),
              elementOf(*First.Type), *Count);
}

/// Gives the end of what was stored.
static const Value *store(Memory &Mem, const Pointer &To,
                          const ir::Type &Element, ArrayRef<const Int *> All) {
  for (const auto [Index, Each] : enumerate(All))
    Mem.store(at(Mem, To, Element, Index), Element,
              asElement(Mem, *Each, Element));
  return at(Mem, To, Element, All.size());
}

const Int *asElement(Memory &Mem, const Int &Item, const ir::Type &Element) {
  if (Item.Bits == Element.Bits)
    return &Item;
  return Item.Bits < Element.Bits ? Mem.integer(Item.Number, Element)
                                  : Mem.asInt(Mem.unknown(Element), Element);
}

/// What an argument points to before it is turned into a "void *".
static const ir::Type &writtenElement(const Argument &Given) {
  const ir::Type &Type =
      Given.Written ? *Given.Written->ignoreConversions().Type : ir::NoType;
  return (Type.isArray() ? *Type.Element : Type.pointee()).unqualified();
}

void copyShortRange(Machine &Running, const Argument &To, const Argument &From,
                    Term Bytes) {
  Memory &Mem = Running.Mem;
  const ir::Type &Element = writtenElement(To);
  if (&Element != &writtenElement(From))
    return;
  if (Element.isRecord() && !Element.Record->IsLibrary &&
      Bytes.is(Element.Bytes))
    return Mem.store(To.Passed, Element, Mem.load(From.Passed, Element));
  const Pointer *Target = intoArray(To.Passed),
                *Source = intoArray(From.Passed);
  if (const auto Count = shortCount(Mem, Bytes, Element);
      Count && Target && Source)
    store(Mem, *Target, Element, load(Mem, *Source, Element, *Count));
}

const Value *applyToRanges(const ContractCall &Use) {
  Machine &Running = Use.Running;
  const bool Fills = Use.Contract.Does == kb::Effect::FillRange;
  const Argument *First = Use.argument("self"), *End = Use.argument("end"),
                 *Third = Use.argument(Fills ? "other" : "to");
  if (!Fills && !Running.isOnDevice())
    useArguments(Use.Ctx, MemoryUse::Kind::Function, Use.Use);
  std::optional<Items> All = First && End && Third
                                 ? itemsBetween(Running, *First, *End)
                                 : std::nullopt;
  const Argument *To = Fills ? First : Third;
  const Pointer *Target = All ? intoArray(Running.valueOf(*To)) : nullptr;
  // The memory of a tensor is not followed, but its uses are.
  if (!Target || !elementOf(*To->Type).isInteger() ||
      (Target->Region && Target->Region->Of))
    return nullptr;
  if (Fills)
    All->assign(All->size(),
                Use.Mem.asInt(Running.valueOf(*Third), *Third->Type));
  return store(Use.Mem, *Target, elementOf(*To->Type), *All);
}

} // namespace cuda_tidy::models
