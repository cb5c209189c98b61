// The effects that allocate, copy, read input, launch and fill descriptors.

#include "analysis/Effects.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

using Access = MemoryUse::Access;

/// The product that a library forms itself, and so does not let wrap.
static const Int *times(Memory &Mem, const Int *Count, const Int *Each) {
  if (!Count || !Each)
    return Count ? Count : Each;
  Int Draft;
  Draft.Number = Count->Number * Each->Number;
  Draft.Made = Int::Op::Multiply;
  Draft.Left = Count;
  Draft.Right = Each;
  return Mem.integer(Draft, {});
}

const Value *Effects::newBuffer(Interpreter &Running, const Expr &Site,
                                const Int *Count, const Int *Each,
                                const Value *Contents, const Int *Pitch) {
  Memory &Mem = Running.Mem;
  Running.noteSize(SizeUse::Kind::Allocation, times(Mem, Count, Each), Site);
  const Buffer *Region = Running.Owner.make(
      Buffer{.Bytes = times(Mem, Count, Pitch ? Pitch : Each),
             .Pitch = Pitch,
             .Width = Each,
             .Site = &Site,
             .Where = Mem.Where});
  return Mem.firstElement(*Mem.allocate({}, Contents), {}, Region);
}

const Int *Effects::length() {
  return times(Mem, integer("count"), integer("bytes"));
}

const Value *Effects::allocate() {
  const Argument *Out = argument("out");
  const Int *Each = integer("bytes"), *Pitch = nullptr;
  // A count alone is a count of what the result points to.
  if (QualType Result = Out ? Out->Type->getPointeeType() : Type;
      !Each && !Result.isNull() && Result->isPointerType())
    Each = Mem.integer(Terms.number(Mem.sizeOf(Result->getPointeeType())), {});
  if (!Each)
    return nullptr;
  if (const Argument *Given = argument("bytes"))
    Each = cast<Int>(Running.held(Each, nullptr, Given->Written));
  if (const Argument *Padded = argument("pitch")) {
    const QualType Size = Mem.context().getSizeType();
    Pitch =
        Mem.integer(Owner.symbol({1, (Integer(1) << 31) - 1}, Knowledge::Input,
                                 {.Is = SymbolInfo::Role::Pitch}),
                    Size, Made.At);
    Running.HasStridedMemory = true;
    constexpr Integer Alignment = 16;
    Running.assume(Pitch->Number >= Each->Number &&
                   equals(Pitch->Number % Terms.number(Alignment), 0));
    const auto *Taken =
        dyn_cast<UnaryOperator>(Padded->Written->IgnoreParenCasts());
    Mem.store(Padded->Passed, Size,
              Running.held(Pitch,
                           Taken ? variableOf(Taken->getSubExpr()) : nullptr,
                           nullptr));
  }
  const Value *Address = newBuffer(Running, *Made.At, integer("count"), Each,
                                   Mem.aggregate({}), Pitch);
  if (!Out)
    return Type->isPointerType() ? give(Address) : opaque();
  Mem.store(Out->Passed, Mem.context().VoidPtrTy, Address);
  return opaque();
}

const Value *Effects::copy() {
  const Int *Bytes = length();
  Running.noteSize(SizeUse::Kind::Copy, Bytes, *Made.At);
  MemoryUse Use = Running.beginUse(MemoryUse::Kind::Copy, Made);
  for (const auto &[Role, Does] :
       {std::pair("to", Access::Written), std::pair("from", Access::Read)}) {
    const Value *Side = value(Role);
    // One small element has no layout, and a fill of whole pitched rows none
    // that matters.
    if (!Side || (Bytes && Bytes->Number->Bounds.High <= 8))
      continue;
    const size_t First = Use.Operands.size();
    Running.gather(Use, Side, Does);
    const std::string PitchRole = std::string(Role) + "_pitch";
    const Int *Pitch = integer(PitchRole);
    for (MemoryUse::Operand &Added : llvm::drop_begin(Use.Operands, First)) {
      Added.RowStep = Pitch;
      Added.RowStepText = Pitch ? argument(PitchRole)->Written : nullptr;
    }
    for (const Int *Given : {Pitch, Bytes})
      if (Given)
        Use.Integers.push_back(Given);
  }
  Running.touch(value("to") ? value("to") : Mem.unknown(),
                Interpreter::Written);
  for (const Argument &Given : Made.Arguments)
    Running.touch(Given.Passed, Interpreter::Moved);
  Running.finishUse(std::move(Use));

  if (const Argument *To = argument("to")) {
    // A table that is copied whole keeps what it holds.
    const auto *Target = dyn_cast<Pointer>(To->Passed);
    const auto *Source = dyn_cast_or_null<Pointer>(value("from"));
    const Value *Contents = Source ? Mem.surroundings(*Source) : nullptr;
    Running.forgetWritable(*To);
    if (Target && Contents && Target->Offset && Source->Offset &&
        Target->Offset.is(0) && Source->Offset.is(0) && Target->Path.empty() &&
        Target->Target && !Target->Target->Declaration)
      Mem.storeSurroundings(*Target, Contents);
  }
  return opaque();
}

void Effects::fillWithInput(const Value *Address, QualType Pointee) {
  const auto *Into = dyn_cast<Pointer>(Mem.withoutNull(Address));
  if (!Into || !Into->Target)
    return;
  const ValueDecl *Named = Into->Path.empty() ? Into->Target->Declaration
                                              : Into->Path.back().Declared;
  const Origin Input{.Known = Knowledge::Input,
                     .Untrusted = true,
                     .Name = Named ? Named->getName() : ""};
  // A wrapper sees a void pointer, so the type is that of the place itself.
  if (!Into->Offset && !Into->Path.empty())
    Pointee = Into->Path.back().Type;
  else if (!Into->Offset && Into->Target->Declaration)
    Pointee = Into->Target->Declaration->getType();
  if (Into->Offset &&
      (Pointee.isNull() || !Pointee->isIntegerType() || Pointee->isCharType()))
    return Mem.storeElements(*Into, Mem.aggregate(Input));
  Mem.store(Into, Pointee, Mem.fresh(Pointee, Input));
}

const Value *Effects::readInput() {
  if (Contract.Does == Effect::Parse)
    return give(Mem.integer(
        Owner.symbol(Mem.rangeOf(Type), Knowledge::Input,
                     {.Is = SymbolInfo::Role::Parsed, .Read = Made.At}),
        Type, Made.At));
  if (Contract.Does == Effect::Read) {
    Running.noteSize(SizeUse::Kind::Copy, length(), *Made.At);
    if (const Value *Into = value("into"))
      fillWithInput(Into, {});
    return opaque();
  }
  for (const Argument &Given : llvm::drop_begin(Made.Arguments)) {
    const QualType Pointee =
        Given.ByReference ? Given.Type : Given.Type->getPointeeType();
    if (!Pointee.isNull() && !Pointee.isConstQualified())
      fillWithInput(Given.Passed, Pointee);
  }
  return opaque();
}

LaunchShape Effects::launchShape() {
  if (const Argument *Grid = argument("grid"))
    return {value("grid"), value("block"), value("shared"), Grid->Type};
  const Argument *Config = argument("config");
  const QualType Struct = Config ? Config->Type->getPointeeType() : QualType();
  const RecordDecl *Record =
      Struct.isNull() ? nullptr : Struct->getAsRecordDecl();
  if (!Record || llvm::range_size(Record->fields()) < 3)
    return {.SharedBytes = value("shared")};
  const auto Field = [&](unsigned Position) {
    const FieldDecl *Each = *std::next(Record->field_begin(), Position);
    return Mem.load(
        Mem.member(value("config"), Struct, {Each, {}, Each->getType()}),
        Each->getType());
  };
  return {Field(0), Field(1), Field(2), Record->field_begin()->getType()};
}

const Value *Effects::launch() {
  const Argument *Kernel = argument("kernel");
  if (!Kernel)
    return nullptr;
  Running.forEachCallee(Running.valueOf(*Kernel), [&](const Callable *Target) {
    Running.launch(kernelCall(*Kernel, Target), launchShape());
    return Mem.unknown();
  });
  return opaque();
}

Call Effects::kernelCall(const Argument &Kernel, const Callable *Target) {
  Call Launched{.At = Made.At, .Callee = Target ? Target->Function : nullptr};
  const auto *Table = dyn_cast_or_null<Pointer>(value("arguments"));
  if (Table && Table->Offset && Target) {
    const QualType Slot = Mem.context().VoidPtrTy;
    for (const auto [Index, Parameter] :
         llvm::enumerate(Target->Function->parameters())) {
      Pointer *Entry = Owner.make(*Table);
      Entry->Offset = Table->Offset + Integer(Index) * Mem.sizeOf(Slot);
      Launched.Arguments.push_back(
          {nullptr, Mem.load(Mem.load(Entry, Slot), Parameter->getType()),
           Parameter->getType(), false, Parameter});
    }
  } else if (const Argument *Packed = argument("arguments")) {
    Launched.Callee = nullptr;
    Launched.Arguments.push_back(*Packed);
  } else {
    for (const Argument *Given = &Kernel + 1; Given != Made.Arguments.end();
         ++Given) {
      const Value *Passed = Running.valueOf(*Given);
      // The library converts each to the type of the kernel's parameter.
      if (const size_t At = Launched.Arguments.size();
          Target && isa<Int>(Passed) && At < Target->Function->getNumParams())
        Passed = Running.convert(*cast<Int>(Passed),
                                 Target->Function->getParamDecl(At)->getType(),
                                 *Given->Written);
      Launched.Arguments.push_back({Given->Written, Passed, Given->Type});
    }
  }
  return Launched;
}

const Value *Effects::newDescriptor() {
  const Value *Properties = Mem.aggregate({});
  const auto Set = [&](StringRef Name) {
    const Argument *Given = argument(Name);
    if (const Int *Number =
            Name == "out" || Name == "self" ? nullptr : integer(Name))
      Properties = Mem.with(
          Properties, {.Field = Owner.property(Name)},
          Running.held(Number, nullptr, Given ? Given->Written : nullptr));
  };
  for (const std::string &Name : Contract.Positions)
    Set(Name);
  for (const std::string &Name : llvm::make_first_range(Contract.Roles))
    Set(Name);
  for (const std::string &Name : llvm::make_first_range(Contract.Constants))
    Set(Name);
  if (const Value *Out = value("out"))
    Mem.store(Out, Mem.context().VoidPtrTy, Mem.allocate({}, Properties));
  else if (const Value *Self = value("self"))
    Mem.store(Self, {}, Properties);
  return opaque();
}

const Value *Effects::setAttribute() {
  const Argument *Which = argument("attribute"), *From = argument("value");
  const std::optional<int64_t> Number = constant("attribute");
  const auto *Names =
      Which ? dyn_cast_or_null<EnumDecl>(Which->Type->getAsTagDecl()) : nullptr;
  const Value *Self = value("self");
  if (!Names || !Number || !From || !Self)
    return nullptr;
  for (const EnumConstantDecl *Each : Names->enumerators()) {
    const auto &Known = Running.Shared.Libraries.Known.Attributes;
    const auto Found = Known.find(Each->getName());
    if (Each->getInitVal() != *Number || Found == Known.end())
      continue;
    const QualType Pointee =
        From->Written->IgnoreParenCasts()->getType()->getPointeeType();
    const Int *New = Mem.asInt(Mem.load(From->Passed, {}), {});
    // The size that is passed, or else that of the value which it overstates.
    int64_t Bytes = constant("bytes").value_or(Found->second.Bytes);
    if (Bytes == Found->second.Bytes && !Pointee.isNull() &&
        Pointee->isIntegerType() && Mem.sizeOf(Pointee) < Bytes)
      Bytes = Mem.sizeOf(Pointee);
    if (Bytes != Found->second.Bytes && !Running.Muted)
      Running.Seen.AttributeMismatches.push_back(
          {Running.moment(Made.At), Each->getName(), Found->second.Bytes, Bytes,
           From->Written});
    Mem.store(Self, {},
              Mem.with(Mem.load(Self, {}),
                       {.Field = Owner.property(Found->second.Property)}, New));
  }
  return opaque();
}

const Value *Effects::onMemory() {
  switch (Contract.Does) {
  case Effect::Allocate:
    return allocate();
  case Effect::Copy:
    return copy();
  case Effect::Read:
  case Effect::Scan:
  case Effect::Parse:
    return readInput();
  case Effect::Launch:
    return launch();
  case Effect::UseDense:
    if (!Running.Active->Where->OnDevice)
      Running.useArguments(MemoryUse::Kind::Function, Made);
    return nullptr;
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
    Address =
        Running.advance(*Made.At, Address, Reads ? Type : QualType(), *Index,
                        /*Backwards=*/false, Reads);
  return Reads ? giveAddress(Address) : give(Address);
}

} // namespace cuda_tidy::analysis
