#include "models/Launches.h"

#include "interp/Arithmetic.h"
#include "interp/Calls.h"
#include "interp/Following.h"
#include "models/CappedGrids.h"
#include "models/Effects.h"
#include "models/FlatUses.h"
#include "models/MemoryUses.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuda_tidy::models {

using Access = MemoryUse::Access;

constexpr unsigned Axes = 3;

/// One extent of a grid or a block; null if that is not known.
static const Int *extentOf(Memory &Mem, const LaunchShape &Shape, bool OfGrid,
                           unsigned Axis) {
  const Value *Extents = OfGrid ? Shape.Grid : Shape.Block;
  const ir::Class *Dim3 = Shape.Type->Record;
  if (!Extents || !Dim3 || Dim3->Fields.size() != Axes)
    return nullptr;
  const ir::Variable &Field = *Dim3->Fields[Axis];
  return Mem.asInt(Mem.read(Extents, Key::field(Field)), *Field.Type);
}

/// Keeps a bound that would block counterexamples if it were on the path.
static void noteUnknownBound(ModelContext &Ctx, Condition Bound, bool OfGrid,
                             unsigned Axis) {
  // No other extent is 0, so a limit on their product limits this one.
  for (const unsigned Other : {(Axis + 1) % Axes, (Axis + 2) % Axes})
    if (const Int *Extent =
            extentOf(Ctx.Running.Mem, Ctx.Launched->Shape, OfGrid, Other);
        Extent && !Extent->Number.constant())
      Bound = Bound && Extent->Number >= 1;
  // A kernel reads the same few variables again and again.
  std::vector<Condition> &Bounds = Ctx.Running.Trace.UnknownBounds;
  if (!is_contained(
          ArrayRef(Bounds).take_back(std::size(Ctx.Launched->Variables) * Axes),
          Bound))
    Bounds.push_back(Bound);
}

static const Value *launchVariable(const ContractCall &Read) {
  using Role = SymbolInfo::Role;
  constexpr Role Roles[] = {Role::ThreadIndex, Role::BlockIndex,
                            Role::BlockSize, Role::GridSize};
  Memory &Mem = Read.Mem;
  RunningLaunch *Launched = Read.Ctx.Launched;
  const uint64_t Which = Read.constant("which").value_or(0),
                 Axis = Read.constant("axis").value_or(0);
  if (!Launched || Which >= std::size(Roles) || Axis >= Axes)
    return nullptr;
  const bool OfGrid = Which % 2 == 1, IsIndex = Which < 2;
  const Int *Given = extentOf(Mem, Launched->Shape, OfGrid, Axis);
  symbolic::Range Bounds{
      1, (OfGrid ? threshold::GridExtents : threshold::BlockExtents)[Axis]};
  if (Given && !intersection(Bounds, Given->Number->Bounds).isEmpty())
    Bounds = intersection(Bounds, Given->Number->Bounds);
  if (IsIndex)
    Bounds = {0, Bounds.High - 1};

  if (KernelAccesses *Kernel = Read.Running.Record.Kernel)
    Kernel->BlockIndexReads += Roles[Which] == Role::BlockIndex;
  Term &Variable = Launched->Variables[Which][Axis];
  if (!Variable)
    Variable =
        Bounds.isPoint()
            ? Mem.Terms.number(Bounds.Low)
            : Mem.Owner.symbol(Bounds, Provenance::Input,
                               {.Is = Roles[Which], .Read = Read.Use.At});
  const Condition Fits = !Given    ? Mem.Terms.truth(true)
                         : IsIndex ? Variable < Given->Number
                                   : equals(Variable, Given->Number);
  const bool IsUnknown =
      any_of(Fits->Mentions, [](const symbolic::Atom *Symbol) {
        return Symbol->Source == Provenance::Unknown;
      });
  if (IsUnknown)
    noteUnknownBound(Read.Ctx, Fits, OfGrid, Axis);
  else
    Mem.assume(Fits);
  if (const Term Index = Launched->Variables[Which % 2][Axis],
      Size = Launched->Variables[Which % 2 + 2][Axis];
      (IsUnknown || !Given) && Index && Size)
    Mem.assume(Index < Size);
  return Mem.integer(Variable, Read.Type, Read.Use.At);
}

static void describeAccesses(MemoryUse &Pointers, const Call &Use,
                             KernelAccesses &Kernel, bool IsFullySeen) {
  for (MemoryUse::Operand &Each : Pointers.Operands) {
    const unsigned Touched = Kernel.Touches.lookup(Each.Address->Region);
    const bool IsConstant = any_of(Use.Arguments, [&](const Argument &Given) {
      return Given.Passed == Each.Address && isReadOnly(Given);
    });
    Each.Stores = Touched & Written;
    append_range(Each.WalkedBy, Kernel.Walks[Each.Address->Region]);
    const bool IsFollowed = IsFullySeen && !(Touched & Escaped);
    if (IsFollowed && !(Touched & Moved) && Each.Does == Access::FirstElement)
      continue;
    Each.Does = Touched & Written                       ? Access::Written
                : IsConstant || (IsFollowed && Touched) ? Access::Read
                                                        : Access::Unknown;
  }
}

/// Whether the kernel is given a stride that its body never names.
static bool isIgnoredStride(const Argument &Given) {
  const auto *Number = dyn_cast<Int>(Given.Passed);
  if (!Number || !(Number->Traits & Int::Stride) || !Given.Parameter)
    return false;
  bool IsNamed = false;
  forEachNode(Given.Parameter->Owner->Body, [&](const Node &Each) {
    IsNamed |= Each.Named == Given.Parameter;
  });
  return !IsNamed;
}

void launch(ModelContext &Ctx, const Call &Use, const LaunchShape &Shape) {
  Machine &Running = Ctx.Running;
  for (unsigned Axis = 0; Axis < Axes; ++Axis) {
    const Int *Blocks = extentOf(Running.Mem, Shape, /*OfGrid=*/true, Axis),
              *Threads = extentOf(Running.Mem, Shape, /*OfGrid=*/false, Axis);
    Running.Record.noteSize(SizeUse::Kind::Grid, Blocks, *Use.At);
    Running.Record.noteSize(SizeUse::Kind::Small, Threads, *Use.At);
  }
  Running.Record.noteSize(SizeUse::Kind::Small, Shape.SharedBytes, *Use.At);
  if (!Use.Callee || !mayFollow(Running, *Use.Callee))
    return useArguments(Ctx, MemoryUse::Kind::Kernel, Use);

  MemoryUse Pointers = beginUse(Ctx, MemoryUse::Kind::Kernel, Use);
  // Until the kernel is seen to do more, a pointer argument counts as harmless.
  for (const Argument &Given : Use.Arguments)
    if (!isIgnoredStride(Given))
      gather(Ctx, Pointers, Given.Passed, Access::FirstElement);
  KernelAccesses Kernel;
  bool &Truncated = Running.Trace.Truncated;
  const bool WasTruncated = std::exchange(Truncated, false);
  RunningLaunch Device{Shape};
  {
    const SaveAndRestore Host(Running.Mem.Now);
    const SaveAndRestore Inside(Ctx.Launched, &Device);
    const SaveAndRestore Watched(Running.Record.Kernel, &Kernel);
    follow(Running, Use);
  }
  describeAccesses(Pointers, Use, Kernel, !Truncated && !Use.Callee->IsPattern);
  noteFlatWalks(Running, Use, Kernel);
  const auto Extent = [&](bool OfGrid, unsigned Axis) {
    return extentOf(Running.Mem, Shape, OfGrid, Axis);
  };
  if (!Truncated && Extent(true, 0) && Extent(false, 0))
    noteCappedGrid(
        Running, Use, Device, Kernel, *Extent(true, 0), *Extent(false, 0),
        Extent(true, 1)->Number.is(1) && Extent(true, 2)->Number.is(1));
  Truncated |= WasTruncated;
  finishUse(Ctx, std::move(Pointers));
}

/// The shape that a launch function is given, itself or in a struct.
static LaunchShape shapeOf(const ContractCall &Launcher) {
  if (const Argument *Grid = Launcher.argument("grid"))
    return {Launcher.value("grid"), Launcher.value("block"),
            Launcher.value("shared"), Grid->Type};
  const Argument *Config = Launcher.argument("config");
  const ir::Type &Struct = Config ? Config->Type->pointee() : ir::NoType;
  if (!Struct.Record || Struct.Record->Fields.size() < 3)
    return {.SharedBytes = Launcher.value("shared")};
  const auto Field = [&](unsigned Position) {
    const ir::Variable &Each = *Struct.Record->Fields[Position];
    return Launcher.Mem.load(
        Launcher.Mem.member(Launcher.value("config"), Struct, Key::field(Each)),
        *Each.Type);
  };
  return {Field(0), Field(1), Field(2), Struct.Record->Fields[0]->Type};
}

static Call kernelCall(const ContractCall &Launcher, const Argument &Kernel,
                       const Callable *Target) {
  Memory &Mem = Launcher.Mem;
  Call Launched{Launcher.Use.At, Target ? Target->Function : nullptr};
  const auto *Table = dyn_cast_or_null<Pointer>(Launcher.value("arguments"));
  if (Table && Table->Offset && Target) {
    const ir::Type &Slot = *Mem.Builtin.Address;
    for (const auto [Index, Each] : enumerate(Target->Function->Parameters)) {
      Pointer *Entry = Mem.Owner.make(*Table);
      Entry->Offset = Table->Offset + Integer(Index) * Slot.Bytes;
      Launched.Arguments.push_back(
          {nullptr, Mem.load(Mem.load(Entry, Slot), *Each->Type), Each->Type,
           false, Each});
    }
    return Launched;
  }
  if (const Argument *Packed = Launcher.argument("arguments"))
    return {Launched.At, nullptr, {*Packed}};
  for (const Argument &Given :
       ArrayRef(&Kernel + 1, Launcher.Use.Arguments.end())) {
    const Value *Passed = Launcher.Running.valueOf(Given);
    // The library converts each to the type of the kernel's parameter.
    if (const size_t At = Launched.Arguments.size();
        Target && isa<Int>(Passed) && At < Target->Function->Parameters.size())
      Passed = convert(Launcher.Running, *cast<Int>(Passed),
                       *Target->Function->Parameters[At]->Type, *Given.Written);
    Launched.Arguments.push_back({Given.Written, Passed, Given.Type});
  }
  return Launched;
}

const Value *applyToLaunches(const ContractCall &Use) {
  if (Use.Contract.Does == kb::Effect::LaunchVariable)
    return launchVariable(Use);
  const Argument *Kernel = Use.argument("kernel");
  if (!Kernel)
    return nullptr;
  forEachCallee(Use.Running, Use.Running.valueOf(*Kernel),
                [&](const Callable *Target) {
                  const Call Launched = kernelCall(Use, *Kernel, Target);
                  launch(Use.Ctx, Launched, shapeOf(Use));
                  return Use.Mem.unknown();
                });
  return Use.giveUnknown();
}

} // namespace cuda_tidy::models
