// The effects that allocate, copy, read input and fill descriptors.

#include "interp/Arithmetic.h"
#include "models/Effects.h"
#include "models/FlatUses.h"
#include "models/MemoryUses.h"
#include "models/Ranges.h"
#include "models/UnseenCalls.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

using Access = MemoryUse::Access;

/// The product that a library forms itself, and so does not let wrap.
const Int *times(Memory &Mem, const Int *Count, const Int *Each) {
  if (!Count || !Each)
    return Count ? Count : Each;
  Int Draft;
  Draft.Number = Count->Number * Each->Number;
  Draft.Op = Int::Opcode::Multiply;
  Draft.Left = Count;
  Draft.Right = Each;
  return Mem.integer(Draft);
}

class MemoryEffects : ContractCall {
public:
  explicit MemoryEffects(const ContractCall &Use) : ContractCall(Use) {}

  const Value *apply() {
    switch (Contract.Does) {
    case Effect::Allocate:
      return allocate();
    case Effect::Copy:
      return copy();
    case Effect::Read:
    case Effect::Scan:
    case Effect::Parse:
      return readInput();
    case Effect::UseDense:
      if (!Running.isOnDevice())
        useArguments(Ctx, MemoryUse::Kind::Function, Use);
      return nullptr;
    case Effect::WorkspaceSize:
      return workspaceSize();
    case Effect::NewDescriptor:
      return newDescriptor();
    case Effect::SetAttribute:
      return setAttribute();
    default:
      break;
    }
    const Value *Address = value("self");
    if (!Address)
      return nullptr;
    const bool Reads = Contract.Does == Effect::Dereference;
    if (const Int *Index = integer("index"))
      Address = advance(Running, *Use.At, Address,
                        Reads         ? Type
                        : Type.Record ? elementOf(Type)
                                      : ir::NoType,
                        *Index,
                        Reads                        ? Move::Subscript
                        : constant("backwards") == 1 ? Move::Backwards
                                                     : Move::Forwards);
    return Reads ? giveAddress(Address) : give(Address);
  }

private:
  const Int *length() { return times(Mem, integer("count"), integer("bytes")); }

  const Int *newPitch(const Int &Width) {
    const Int *Pitch =
        Mem.integer(Mem.Owner.symbol({1, INT32_MAX}, Provenance::Input,
                                     {.Is = SymbolInfo::Role::Pitch}),
                    *Mem.Builtin.Size, Use.At);
    Ctx.HasStridedMemory = true;
    Mem.assume(
        Pitch->Number >= Width.Number &&
        equals(Pitch->Number % Terms.number(threshold::PitchAlignment), 0));
    return Pitch;
  }

  /// The width, height and depth come in one struct, and the pointer and the
  /// pitch go into another.
  const Value *allocateVolume(const Argument &Extent, const Argument &Out) {
    const ir::Type &Pitched = Out.Type->pointee();
    if (!Extent.Type->Record || Extent.Type->Record->Fields.size() != 3 ||
        !Pitched.Record || Pitched.Record->Fields.size() < 2)
      return nullptr;
    const auto Side = [&](unsigned Position) {
      return Mem.asInt(
          Mem.read(Running.valueOf(Extent),
                   Key::field(*Extent.Type->Record->Fields[Position])));
    };
    const Int *Width = Side(0), *Pitch = newPitch(*Width);
    const Value *Address =
        newBuffer(Running, *Use.At, times(Mem, Side(1), Side(2)), Width,
                  Mem.aggregate({}), Pitch);
    const auto &Fields = Pitched.Record->Fields;
    Mem.store(
        Out.Passed, Pitched,
        Mem.with(Mem.with(Mem.aggregate({}), Key::field(*Fields[0]), Address),
                 Key::field(*Fields[1]), Pitch));
    return giveUnknown();
  }

  const Value *workspaceSize() {
    for (const Argument &Given : Use.Arguments)
      if (const ir::Type &Size = Given.Type->pointee();
          Given.Type->isPointer() && Size.isInteger() && !Size.IsConst) {
        // Unknown, since no caller is free to choose it.
        const Term Answer = Mem.Owner.symbol(
            {0, std::min(rangeOf(Size).High, threshold::Elements)},
            Provenance::Unknown,
            {.Is = SymbolInfo::Role::Workspace, .Read = Use.At});
        Running.Trace.Measures.push_back(Answer.atom());
        const Node &Taken = Given.Written->ignoreConversions();
        if (Taken.is(Opcode::AddressOf))
          Mem.Owner.describe(Answer.atom()).Variable = Taken.operand().holder();
        Mem.store(Given.Passed, Size, Mem.integer(Answer, Size, Use.At));
      }
    return giveUnknown();
  }

  const Value *allocate() {
    const Argument *Out = argument("out");
    if (const Argument *Extent = argument("extent"); Extent && Out)
      return allocateVolume(*Extent, *Out);
    const Int *Each = integer("bytes"), *Pitch = nullptr;
    // A count alone is a count of what the result points to.
    if (const ir::Type &Result = Out ? Out->Type->pointee() : Type;
        !Each && Result.isPointer())
      Each = Mem.integer(Terms.number(Result.pointee().stepBytes()));
    if (!Each)
      return nullptr;
    if (const Argument *Given = argument("bytes"))
      Each = cast<Int>(Running.held(Each, nullptr, Given->Written));
    if (const Argument *Padded = argument("pitch")) {
      const ir::Type &Size = *Mem.Builtin.Size;
      Pitch = newPitch(*Each);
      const Node &Taken = Padded->Written->ignoreConversions();
      Mem.store(Padded->Passed, Size,
                Running.held(Pitch,
                             Taken.is(Opcode::AddressOf)
                                 ? Taken.operand().variable()
                                 : nullptr,
                             nullptr));
    }
    const Value *Address = newBuffer(Running, *Use.At, integer("count"), Each,
                                     Mem.aggregate({}), Pitch);
    if (!Out)
      return Type.isPointer() ? give(Address) : giveUnknown();
    Mem.store(Out->Passed, *Mem.Builtin.Address, Address);
    return giveUnknown();
  }

  const Value *copy() {
    const Int *Bytes = length();
    Running.Record.noteSize(SizeUse::Kind::Copy, Bytes, *Use.At);
    MemoryUse Pointers = beginUse(Ctx, MemoryUse::Kind::Copy, Use);
    for (const auto &[Role, Does] :
         {std::pair("to", Access::Written), std::pair("from", Access::Read)}) {
      const Value *Side = value(Role);
      // One small element has no layout, and a fill of whole pitched rows none
      // that matters.
      if (!Side ||
          (Bytes && Bytes->Number->Bounds.High <= threshold::ScalarBytes))
        continue;
      const size_t First = Pointers.Operands.size();
      gather(Ctx, Pointers, Side, Does);
      const std::string PitchRole = std::string(Role) + "_pitch";
      const Int *Pitch = integer(PitchRole);
      for (MemoryUse::Operand &Added : drop_begin(Pointers.Operands, First)) {
        Added.RowStep = Pitch;
        Added.RowStepText = Pitch ? argument(PitchRole)->Written : nullptr;
      }
      // A 2-D copy whose pitch is its width is a flat one.
      if (const Int *Row = integer("bytes");
          Bytes && (!Pitch || (Row && Pitch->Number == Row->Number)))
        noteFlatCopy(Running, *Use.At, Side, Bytes->Number,
                     Does == Access::Written);
      for (const Int *Given : {Pitch, Bytes})
        if (Given)
          Pointers.Integers.push_back(Given);
    }
    Running.Record.touch(value("to") ? value("to") : Mem.unknown(), Written);
    for (const Argument &Given : Use.Arguments)
      Running.Record.touch(Given.Passed, Moved);
    finishUse(Ctx, std::move(Pointers));

    if (const Argument *To = argument("to")) {
      // A table that is copied whole keeps what it holds.
      const auto *Target = dyn_cast<Pointer>(To->Passed);
      const auto *Source = dyn_cast_or_null<Pointer>(value("from"));
      const Value *Contents = Source ? Mem.surroundings(*Source) : nullptr;
      havocWritable(Mem, *To);
      if (Target && Source && Source->Offset && Source->Offset.is(0))
        Running.Record.noteTableCopy(*Target, *Source);
      if (Target && Contents && Target->Offset && Source->Offset &&
          Target->Offset.is(0) && Source->Offset.is(0) &&
          Target->Route.empty() && Target->Target &&
          !Target->Target->Declaration)
        Mem.storeSurroundings(*Target, Contents);
      else if (const Argument *From = argument("from");
               From && Bytes && !argument("to_pitch"))
        copyShortRange(Running, *To, *From, Bytes->Number);
    }
    return giveUnknown();
  }

  void fillWithInput(const Value *Address, const ir::Type &Stated) {
    const auto *Into = dyn_cast<Pointer>(Mem.withoutNull(Address));
    if (!Into || !Into->Target)
      return;
    const ir::Variable *Named = Into->Route.empty() ? Into->Target->Declaration
                                                    : Into->Route.back().Field;
    const Origin Input{.Source = Provenance::Input,
                       .Untrusted = true,
                       .Name = Named ? Named->Name : ""};
    // A wrapper sees a void pointer, so the type is that of the place itself.
    const ir::Type &Pointee = Into->Offset           ? Stated
                              : !Into->Route.empty() ? *Into->Route.back().Type
                              : Named                ? *Named->Type
                                                     : Stated;
    if (Into->Offset && (!Pointee.isInteger() || Pointee.isChar()))
      return Mem.storeElements(*Into, Mem.aggregate(Input));
    Mem.store(Into, Pointee, Mem.fresh(Pointee, Input));
  }

  const Value *readInput() {
    if (Contract.Does == Effect::Parse)
      return give(Mem.integer(
          Mem.Owner.symbol(rangeOf(Type), Provenance::Input,
                           {.Is = SymbolInfo::Role::Parsed, .Read = Use.At}),
          Type, Use.At));
    if (Contract.Does == Effect::Read) {
      Running.Record.noteSize(SizeUse::Kind::Copy, length(), *Use.At);
      if (const Value *Into = value("into"))
        fillWithInput(Into, ir::NoType);
      return giveUnknown();
    }
    for (const Argument &Given : drop_begin(Use.Arguments)) {
      const ir::Type &Pointee =
          Given.ByReference ? *Given.Type : Given.Type->pointee();
      if (!Pointee.isNone() && !Pointee.IsConst)
        fillWithInput(Given.Passed, Pointee);
    }
    return giveUnknown();
  }

  const Value *newDescriptor() {
    ++Running.Allocations;
    const Value *Properties = Mem.aggregate({});
    const auto Set = [&](StringRef Name) {
      const Argument *Given = argument(Name);
      if (const Int *Number =
              Name == "out" || Name == "self" ? nullptr : integer(Name))
        Properties = Mem.with(
            Properties, Key::slot(Mem.Owner.property(Name)),
            Running.held(Number, nullptr, Given ? Given->Written : nullptr));
    };
    for (const std::string &Name : Contract.Positions)
      Set(Name);
    for (const std::string &Name : make_first_range(Contract.Roles))
      Set(Name);
    for (const std::string &Name : make_first_range(Contract.Constants))
      Set(Name);
    if (const Value *Out = value("out"))
      Mem.store(Out, *Mem.Builtin.Address, Mem.allocate({}, Properties));
    else if (const Value *Self = value("self"))
      Mem.store(Self, ir::NoType, Properties);
    return giveUnknown();
  }

  const Value *setAttribute() {
    const Argument *Which = argument("attribute"), *From = argument("value");
    const std::optional<int64_t> Number = constant("attribute");
    const Value *Self = value("self");
    if (!Which || !Which->Type->isEnum() || !Number || !From || !Self)
      return nullptr;
    for (const ir::Variable *Each : Which->Type->Enumerators) {
      const auto &Attributes = Ctx.Libraries.Contracts.Attributes;
      const auto Found = Attributes.find(Each->Name);
      if (Each->Value != Number || Found == Attributes.end())
        continue;
      const ir::Type &Pointee =
          From->Written->ignoreConversions().Type->pointee();
      const Int *New = Mem.asInt(Mem.load(From->Passed));
      // The size that is passed, or else that of the value which it overstates.
      int64_t Bytes = constant("bytes").value_or(Found->second.Bytes);
      if (Bytes == Found->second.Bytes && Pointee.isInteger() &&
          Pointee.stepBytes() < Bytes)
        Bytes = Pointee.stepBytes();
      if (Bytes != Found->second.Bytes && !Running.Record.IsMuted)
        Running.Trace.AttributeMismatches.push_back(
            {Running.Record.point(Use.At), Each->Name, Found->second.Bytes,
             Bytes, From->Written});
      Mem.store(Self, ir::NoType,
                Mem.with(Mem.load(Self),
                         Key::slot(Mem.Owner.property(Found->second.Property)),
                         New));
    }
    return giveUnknown();
  }
};

} // namespace

const Value *applyToMemory(const ContractCall &Use) {
  return MemoryEffects(Use).apply();
}

const Value *newBuffer(Machine &Running, const Node &Site, const Int *Count,
                       const Int *Each, const Value *Contents,
                       const Int *Pitch) {
  Memory &Mem = Running.Mem;
  ++Running.Allocations;
  Running.Record.noteSize(SizeUse::Kind::Allocation, times(Mem, Count, Each),
                          Site);
  const Buffer *Region =
      Mem.Owner.make(Buffer{.Bytes = times(Mem, Count, Pitch ? Pitch : Each),
                            .Pitch = Pitch,
                            .Width = Each,
                            .Site = &Site,
                            .Where = Mem.Where});
  return Mem.firstElement(*Mem.allocate({}, Contents), ir::NoType, Region);
}

} // namespace cuda_tidy::models
