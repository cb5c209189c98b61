// Launches kernels, and records where sizes and tensors' memory are used.

#include "analysis/Interpreter.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy::analysis {

using Access = MemoryUse::Access;
using Role = SymbolInfo::Role;

Moment Interpreter::moment(const Expr *At) {
  return {At, Active->Where, Mem.Now.Known, ++Moments};
}

void Interpreter::noteSize(SizeUse::Kind As, const Value *Size, const Expr &At,
                           const Int *Other, bool Whole) {
  const auto *Number = dyn_cast_or_null<Int>(Size);
  if (!Number || Muted || !Mem.Now.Reachable)
    return;
  constexpr unsigned Suspect =
      Int::NarrowProduct | Int::WideProduct | Int::Narrowing;
  // These say what a narrowed value means, even if it was narrowed elsewhere.
  const bool Telling = Whole || As == SizeUse::Kind::Allocation ||
                       As == SizeUse::Kind::Copy || As == SizeUse::Kind::Small;
  if ((Number->Traits & Suspect) || (Telling && !Number->Number.constant()))
    Seen.SizeUses.push_back({moment(&At), As, Number, Other, Whole});
}

std::vector<Named> Interpreter::scope() {
  constexpr size_t MaxFields = 24;
  std::vector<Named> Names;
  for (const Activation *Each = Active; Each; Each = Each->Caller)
    for (const ValueDecl *Variable : Each->InScope) {
      const QualType Type = Variable->getType().getNonReferenceType();
      const Value *Holds = Mem.load(Each->Addresses.lookup(Variable), Type);
      Names.push_back({Each->Where, Variable, nullptr, Holds});
      if (const auto *Parts = dyn_cast<Aggregate>(Holds);
          Parts && Type->isRecordType())
        for (const FieldDecl *Field : Type->getAsRecordDecl()->fields())
          for (const auto &[Part, Stored] :
               ArrayRef(Parts->Entries).take_front(MaxFields))
            if (Part.Field == Field && Field->getAccess() != AS_private &&
                Field->getAccess() != AS_protected)
              Names.push_back({Each->Where, Variable, Field, Stored});
    }
  return Names;
}

void Interpreter::touch(const Value *Address, Touch How) {
  if (!Launched)
    return;
  forEachPart(Address, Terms.truth(true), [&](const Value *One, Condition) {
    if (const auto *To = dyn_cast<Pointer>(One); To && To->Region)
      Launched->Touches[To->Region] |= How;
  });
}

void Interpreter::handOver(const Value *Any, const Expr *At, bool Escapes) {
  if (Muted || !Mem.Now.Reachable)
    return;
  forEachPart(Any, Terms.truth(true), [&](const Value *Part, Condition When) {
    if (const auto *Address = dyn_cast<Pointer>(Part))
      Part = Mem.surroundings(*Address);
    const auto *Held = dyn_cast<TensorValue>(Part);
    if (!Held)
      return;
    Moment Now = moment(At);
    Now.Known = Now.Known.assuming(When, Owner);
    Seen.Handovers.push_back({Now, Held->Layout});
    if (Escapes)
      EscapedTensors.insert(Held->Layout);
  });
}

bool Interpreter::isAlive(const Tensor &Copy) const {
  bool Alive = llvm::any_of(EscapedTensors, [&](const Tensor *Each) {
    return Each->descendsFrom(Copy);
  });
  for (const Value *Contents : llvm::make_second_range(Mem.Now.Contents))
    forEachPart(Contents, Terms.truth(true), [&](const Value *Part, Condition) {
      if (const auto *Held = dyn_cast<TensorValue>(Part))
        Alive |= Held->Layout->descendsFrom(Copy);
    });
  return Alive;
}

MemoryUse Interpreter::beginUse(MemoryUse::Kind By, const Call &Made) {
  return {moment(Made.At), By, Made.Callee};
}

void Interpreter::gather(MemoryUse &Use, const Value *Any, Access Does,
                         unsigned Depth) {
  constexpr unsigned MaxIndirections = 3;
  constexpr size_t MaxGathered = 1024;
  if (!HasStridedMemory || ++Use.Gathered + Use.Integers.size() > MaxGathered)
    return;
  const Access Inner = Does == Access::Read ? Does : Access::Unknown;
  forEachPart(Any, Terms.truth(true), [&](const Value *Part, Condition When) {
    if (const auto *Number = dyn_cast<Int>(Part))
      Use.Integers.push_back(Number);
    if (const auto *List = dyn_cast<Aggregate>(Part);
        List && List->Rest->Gives == Origin::Kind::Strides)
      Use.WithStrides.push_back(List->Rest->Of);
    // A struct that describes a tensor carries its own strides.
    if (const auto *Held = dyn_cast<TensorValue>(Part))
      Use.WithStrides.push_back(Held->Layout);
    if (const auto *Closure = dyn_cast<Callable>(Part); Closure && Depth == 0)
      for (const Value *Captured : llvm::make_second_range(Closure->Captures))
        gather(Use, Mem.load(Captured, {}), Access::Unknown, Depth + 1);
    const auto *Address = dyn_cast<Pointer>(Part);
    if (!Address || !Address->Target)
      return;
    const Buffer *Region = Address->Region;
    if (Region && (Region->Of || Region->Pitch)) {
      const Tensor *Base = Region->Of ? &Region->Of->base() : nullptr;
      const bool Direct = Depth == 0 && isa<Pointer, Choice>(Any);
      Use.Operands.push_back(
          {Address, When, Direct ? Does : Access::Unknown,
           Direct && Does == Access::Written,
           Base && Base->How == Tensor::Made::DenseCopy && !isAlive(*Base)});
      if (Address->Steps)
        Use.Integers.push_back(Address->Steps);
    }
    if (Depth < MaxIndirections)
      gather(Use, Mem.surroundings(*Address), Inner, Depth + 1);
  });
}

void Interpreter::finishUse(MemoryUse Use) {
  if (Muted || Use.Operands.empty())
    return;
  Use.Scope = scope();
  Seen.MemoryUses.push_back(std::move(Use));
}

static bool isReadOnly(const Argument &Given) {
  return Given.Type->isPointerType() &&
         Given.Type->getPointeeType().isConstQualified();
}

void Interpreter::useArguments(MemoryUse::Kind By, const Call &Made) {
  MemoryUse Use = beginUse(By, Made);
  // A signature that marks its inputs const means that the rest are outputs.
  const bool MarksInputs =
      llvm::any_of(Made.Arguments, [](const Argument &Given) {
        return isReadOnly(Given) && !Given.Type->getPointeeType()->isCharType();
      });
  for (const Argument &Given : Made.Arguments)
    if (Given.Parameter || !Made.Callee || !Made.Callee->isVariadic())
      gather(Use, valueOf(Given),
             isReadOnly(Given)                            ? Access::Read
             : MarksInputs && Given.Type->isPointerType() ? Access::Written
                                                          : Access::Unknown);
  // With the tensor itself come its strides.
  for (const Argument &Given : Made.Arguments)
    if (Given.Type->isPointerType() &&
        Shared.Libraries.tensorType(Given.Type->getPointeeType()))
      gather(Use, Mem.load(valueOf(Given), Given.Type->getPointeeType()),
             Access::Unknown);
  finishUse(std::move(Use));
}

void Interpreter::noteKeptPointers(const Value *Result) {
  MemoryUse Use = beginUse(MemoryUse::Kind::Kept, {});
  if (isa<Aggregate>(Result))
    gather(Use, Result, Access::Unknown, 1);
  for (const auto &[Target, Contents] : llvm::to_vector(Mem.Now.Contents))
    if (Target->Lives == Object::Lifetime::Outside) {
      gather(Use, Contents, Access::Unknown, 1);
      handOver(Contents, nullptr, /*Escapes=*/true);
    }
  // Those that a launch has already used were judged there.
  llvm::erase_if(Use.Operands, [&](const MemoryUse::Operand &Kept) {
    return !Kept.Address->Region->Of ||
           llvm::any_of(Seen.MemoryUses, [&](const MemoryUse &Earlier) {
             return llvm::any_of(Earlier.Operands, [&](const auto &Used) {
               return Used.Address->Region == Kept.Address->Region;
             });
           });
  });
  // The function's own variables end with it, and the pointers do not.
  Mem.release(Active->Locals);
  handOver(Result, nullptr, /*Escapes=*/true);
  for (MemoryUse::Operand &Kept : Use.Operands) {
    const Tensor &Base = Kept.Address->Region->Of->base();
    Kept.Dangles = Base.How == Tensor::Made::DenseCopy && !isAlive(Base);
  }
  finishUse(std::move(Use));
}

void Interpreter::noteStoredValues() {
  const auto Note = [&](const ValueDecl &Declaration, const ValueDecl *Part,
                        const Value *Address) {
    if (const auto *Number = dyn_cast<Int>(
            Mem.load(Address, (Part ? *Part : Declaration).getType())))
      Seen.LeftStored[{Declaration.getCanonicalDecl(), Part}] = Number->Number;
  };
  for (const StoredInput &Each : llvm::to_vector(Seen.StoredInputs))
    if (!Each.Object)
      Note(*Each.Declaration, nullptr, variableAddress(*Each.Declaration));
  const auto *Method = dyn_cast<CXXMethodDecl>(Seen.Root);
  if (!Method || !Active->This || Method->isConst())
    return;
  auto Fields = llvm::to_vector(Method->getParent()->fields());
  if (isa<CXXConstructorDecl>(Method))
    Method->getParent()->forallBases([&](const CXXRecordDecl *Base) {
      llvm::append_range(Fields, Base->fields());
      return true;
    });
  for (const FieldDecl *Field : Fields) {
    const QualType Type = Field->getType();
    const RecordDecl *Struct = Type->getAsRecordDecl();
    if (Struct ? Shared.Libraries.contains(*Struct) : !Type->isIntegerType())
      continue;
    const Value *Address =
        Mem.member(Active->This, Method->getFunctionObjectParameterType(),
                   {Field, {}, Type, Field});
    if (!Struct) {
      Note(*Field, nullptr, Address);
      continue;
    }
    for (const FieldDecl *Part : Struct->fields())
      if (Part->getType()->isIntegerType())
        Note(*Field, Part,
             Mem.member(Address, Type, {Part, {}, Part->getType(), Part}));
  }
}

Term Interpreter::extentOf(const Value *Dimensions, QualType Type,
                           unsigned Axis, const Int **Computed) {
  const RecordDecl *Record = Dimensions ? Type->getAsRecordDecl() : nullptr;
  if (!Record || llvm::range_size(Record->fields()) != 3)
    return {};
  const FieldDecl *Field = *std::next(Record->field_begin(), Axis);
  const Int *Extent = Mem.asInt(
      Mem.read(Dimensions, {Field, {}, Field->getType()}), Field->getType());
  if (Computed)
    *Computed = Extent;
  return Extent->Number;
}

const Value *Interpreter::launchVariable(unsigned Which, unsigned Axis,
                                         const Call &Made) {
  constexpr Integer MaxBlock[] = {1024, 1024, 64};
  constexpr Integer MaxGrid[] = {(Integer(1) << 31) - 1, 65535, 65535};
  constexpr Role Roles[] = {Role::ThreadIndex, Role::BlockIndex,
                            Role::BlockSize, Role::GridSize};
  if (!Launched || Which > 3 || Axis > 2)
    return nullptr;
  const bool OfGrid = Which % 2 == 1, IsIndex = Which < 2;
  const LaunchShape &Shape = Launched->Shape;
  Term Given = extentOf(OfGrid ? Shape.Grid : Shape.Block, Shape.Type, Axis);
  symbolic::Range Bounds{1, OfGrid ? MaxGrid[Axis] : MaxBlock[Axis]};
  if (Given && !intersection(Bounds, Given->Bounds).isEmpty())
    Bounds = intersection(Bounds, Given->Bounds);
  if (IsIndex)
    Bounds = {0, Bounds.High - 1};

  Term &Variable = Launched->Variables[Which][Axis];
  if (!Variable)
    Variable = Bounds.isPoint()
                   ? Terms.number(Bounds.Low)
                   : Owner.symbol(Bounds, Knowledge::Input,
                                  {.Is = Roles[Which], .Read = Made.At});
  const Condition Fits = !Given    ? Terms.truth(true)
                         : IsIndex ? Variable < Given
                                   : equals(Variable, Given);
  const bool IsLost =
      llvm::any_of(Fits->Mentions, [](const symbolic::Atom *Symbol) {
        return Symbol->Known == Knowledge::Lost;
      });
  if (!IsLost) {
    assume(Fits);
  } else {
    // No other extent is 0, so a limit on their product limits this one.
    Condition Bound = Fits;
    for (const unsigned Other : {(Axis + 1) % 3, (Axis + 2) % 3})
      if (const Term Extent =
              extentOf(OfGrid ? Shape.Grid : Shape.Block, Shape.Type, Other);
          Extent && !Extent.constant())
        Bound = Bound && Extent >= 1;
    if (!llvm::is_contained(ArrayRef(Seen.LostBounds).take_back(12), Bound))
      Seen.LostBounds.push_back(Bound);
  }
  if (Term Index = Launched->Variables[Which % 2][Axis],
      Size = Launched->Variables[Which % 2 + 2][Axis];
      (IsLost || !Given) && Index && Size)
    assume(Index < Size);
  return Mem.integer(Variable, Made.At->getType(), Made.At);
}

void Interpreter::launch(const Call &Made, const LaunchShape &Shape) {
  for (unsigned Axis = 0; Axis < 3; ++Axis) {
    const Int *Blocks = nullptr, *Threads = nullptr;
    extentOf(Shape.Grid, Shape.Type, Axis, &Blocks);
    extentOf(Shape.Block, Shape.Type, Axis, &Threads);
    noteSize(SizeUse::Kind::Grid, Blocks, *Made.At);
    noteSize(SizeUse::Kind::Small, Threads, *Made.At);
  }
  noteSize(SizeUse::Kind::Small, Shape.SharedBytes, *Made.At);
  const FunctionDecl *Body =
      Made.Callee ? Shared.Libraries.bodyOf(*Made.Callee) : nullptr;
  if (!Body || !mayFollow(*Body))
    return useArguments(MemoryUse::Kind::Kernel, Made);

  MemoryUse Use = beginUse(MemoryUse::Kind::Kernel, Made);
  // Until the kernel is seen to do more, a pointer argument counts as harmless.
  for (const Argument &Given : Made.Arguments)
    gather(Use, Given.Passed, Access::FirstElement);
  Launch Running{Shape};
  const State Host = Mem.Now;
  const bool TruncatedBefore = std::exchange(Seen.Truncated, false);
  {
    const llvm::SaveAndRestore Inside(Launched, &Running);
    follow(*Body, Made);
  }
  Mem.Now = Host;
  const bool FullySeen = !Seen.Truncated && !Body->isDependentContext();
  Seen.Truncated |= TruncatedBefore;

  for (MemoryUse::Operand &Each : Use.Operands) {
    const unsigned Touched = Running.Touches.lookup(Each.Address->Region);
    const bool Constant =
        llvm::any_of(Made.Arguments, [&](const Argument &Given) {
          return Given.Passed == Each.Address && isReadOnly(Given);
        });
    Each.Stores = Touched & Written;
    llvm::append_range(Each.WalkedBy, Running.Walks[Each.Address->Region]);
    const bool Followed = FullySeen && !(Touched & Escaped);
    if (Followed && !(Touched & Moved) && Each.Does == Access::FirstElement)
      continue;
    Each.Does = Touched & Written                   ? Access::Written
                : Constant || (Followed && Touched) ? Access::Read
                                                    : Access::Unknown;
  }
  finishUse(std::move(Use));
}

} // namespace cuda_tidy::analysis
