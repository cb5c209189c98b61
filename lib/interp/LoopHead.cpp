#include "interp/LoopHead.h"

#include "interp/Expressions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuda_tidy::interp {

using Kind = Change::Kind;

static bool mentions(const Node *Test, const ir::Variable *Variable) {
  bool Found = false;
  forEachNode(Test, [&](const Node &Each) { Found |= Each.Named == Variable; });
  return Found;
}

/// The address of a place, found without running anything; null if it does not
/// exist before the loop. For an element it is the address of the whole array.
static const Value *placeOf(Machine &Running, const Node &Written,
                            bool &WholeArray) {
  const auto Pointee = [&](const Node &Pointer) -> const Value * {
    const Node &Address = Pointer.ignoreConversions();
    if (Address.is(Opcode::This))
      return Running.Active->This;
    const Value *Place = placeOf(Running, Address, WholeArray);
    if (!Place || WholeArray || !Address.Type->isPointer())
      return Place;
    return Running.Mem.load(Place, *Address.Type);
  };
  const Node &Target = Written.ignoreConversions();
  if (const ir::Variable *Variable = Target.variable())
    return Variable->isAutomatic() &&
                   !is_contained(Running.Active->InScope, Variable)
               ? nullptr
               : addressOf(Running, *Variable);
  if (Target.is(Opcode::Member)) {
    const Node &Base = Target.operand();
    const bool Arrow = Target.has(ir::IsArrow);
    const Value *Whole =
        Arrow ? Pointee(Base) : placeOf(Running, Base, WholeArray);
    if (!Whole || WholeArray)
      return Whole;
    Key Part = Key::field(*cast<ir::Variable>(Target.Named));
    Part.Type = Target.Type;
    return Running.Mem.member(Whole, Arrow ? Base.Type->pointee() : *Base.Type,
                              Part);
  }
  if (Target.is(Opcode::Dereference))
    return Pointee(Target.operand());
  const Value *Array = nullptr;
  if (Target.is(Opcode::Subscript))
    Array = Pointee(Target.operand(0));
  else if (const ir::Function *Callee = Target.directCallee();
           Callee && Callee->IsLibrary && Target.isOperatorCall() &&
           Callee->Overloads == ir::Function::Operator::Subscript &&
           Target.object())
    Array = placeOf(Running, *Target.object(), WholeArray);
  WholeArray = true;
  return Array;
}

static void havocBuffer(Memory &Mem, const Value *Address, bool KeepsLength) {
  forEachAlternative(
      Address, Mem.Terms.truth(true), [&](const Value *One, auto) {
        const auto *Array = dyn_cast<Pointer>(One);
        const Value *Before = Array ? Mem.surroundings(*Array) : nullptr;
        if (!isa_and_nonnull<Aggregate>(Before))
          return;
        if (KeepsLength)
          Mem.storeElements(*Array, Mem.havoc(Before));
        else
          Mem.storeSurroundings(*Array, Mem.havoc(Before));
      });
}

static void addCounterFacts(Machine &Running, const Change &Changed,
                            const LoopVariable &Counter, LoopHead &Into) {
  const Term Gone = Changed.How == Kind::Up ? Counter.Head - Counter.Start
                                            : Counter.Start - Counter.Head;
  Into.Facts.push_back(Gone >= 0);
  // On the device, which thread has which round is of no interest.
  if (Changed.Step && !Running.isOnDevice() &&
      !mayHaveSideEffects(*Changed.Step))
    Into.Facts.push_back(
        equals(Gone % intOf(Running, *Changed.Step)->Number, 0));
}

static void havocPlace(Machine &Running, const Change &Changed,
                       const Node &Target, const Value *Address,
                       const Node *Test, LoopHead &Into) {
  using Is = LoopVariable::Kind;
  Memory &Mem = Running.Mem;
  const ir::Type &Type = *Target.Type;
  const Value *Before = Mem.load(Address, Type);
  const auto *Start = dyn_cast<Int>(Before);
  const ir::Variable *Variable = Target.variable();
  const bool Steps = Changed.How == Kind::Up || Changed.How == Kind::Down;
  const bool Counts = Steps && Variable && mentions(Test, Variable);
  const bool Gathers =
      !Counts && (Changed.How == Kind::Up || Changed.How == Kind::Scale);
  if (!Start || !Type.isInteger() || !(Counts || Gathers || Type.isBool())) {
    const bool IsRebound =
        Changed.How == Kind::Assign && Mem.Types.tensorType(Type);
    const Value *Unknown = IsRebound ? Mem.unknown(Type) : Mem.havoc(Before);
    if (const auto *Head = dyn_cast<Int>(Unknown);
        Head && Start && !Running.isOnDevice())
      Into.Variables.push_back(
          {Is::Unknown, Address, &Type, Head->Number, Start->Number});
    return Mem.store(Address, Type, Unknown);
  }

  Int Draft;
  Draft.Op = Counts ? Int::Opcode::Counter : Int::Opcode::Other;
  Draft.Left = Start;
  // A counter that starts at a product must not imply that the product fits.
  const bool MayWrap = Counts && (Start->Traits & Int::NarrowProduct);
  Draft.Number = Mem.Owner.symbol(
      rangeOf(MayWrap ? ir::NoType : Type),
      Gathers ? Provenance::Unknown : Provenance::Input,
      {.Is = Gathers ? SymbolInfo::Role::Gathered : SymbolInfo::Role::Counter,
       .Variable = Variable,
       .Read = &Target});
  Into.Variables.push_back({Counts    ? Is::Counter
                            : Gathers ? Is::Gathered
                                      : Is::Flag,
                            Address, &Type, Draft.Number, Start->Number});
  Mem.store(Address, Type,
            Running.held(Mem.integer(Draft, Type), Variable, nullptr));
  if (Counts)
    addCounterFacts(Running, Changed, Into.Variables.back(), Into);
}

static void havoc(Machine &Running, const Change &Changed, const Node *Test,
                  LoopHead &Into) {
  const SaveAndRestore Quiet(Running.Record.IsMuted, true);
  const Node *Target = &Changed.Target->ignoreConversions();
  bool Indirect = Changed.ThroughPointer, WholeArray = false;
  if (Indirect && Target->is(Opcode::AddressOf)) {
    Target = Target->Operands[0];
    Indirect = false;
  }
  const bool IsThis = Target->is(Opcode::This);
  const Value *Address =
      IsThis ? Running.Active->This : placeOf(Running, *Target, WholeArray);
  if (!Address)
    return;
  if (Indirect && !WholeArray && !IsThis && Target->Type->isPointer())
    Address = Running.Mem.load(Address, *Target->Type);
  if (Indirect || WholeArray)
    havocBuffer(Running.Mem, Address, /*KeepsLength=*/WholeArray);
  else
    havocPlace(Running, Changed, *Target, Address, Test, Into);
}

/// Whether each round that goes on to the next runs an expression once.
static bool runsOnceInRound(const Node &Part, const Node &Loop) {
  const Node *At = &Part;
  while (At->Parent && At->Parent != &Loop &&
         (At->Parent->isBinary(ir::Operator::Comma) ||
          At->Parent->isConversion() || At->Parent->is(Opcode::Block)))
    At = At->Parent;
  bool Skips = false;
  if (At == Loop.Operands[2])
    forEachNode(At, [&](const Node &Each) {
      Skips |= Each.is(Opcode::Continue) || Each.is(Opcode::Goto);
    });
  return At->Parent == &Loop && !Skips;
}

/// As "p += size" does, if nothing in the loop changes the size.
static bool stepsEvenly(const Change &Changed, const Node &Loop,
                        ArrayRef<Change> All) {
  const ir::Variable *Variable = Changed.Target->variable();
  return Variable && Changed.How == Kind::Up && Changed.Step &&
         !mayHaveSideEffects(*Changed.Step) &&
         runsOnceInRound(*Changed.Target->Parent, Loop) &&
         none_of(All, [&](const Change &Other) {
           const ir::Variable *Holder = Other.Target->holder();
           return Holder && mentions(Changed.Step, Holder);
         });
}

/// Whether an expression names a variable that is declared inside the loop.
static bool namesInnerVariable(const Machine &Running, const Node &Step) {
  bool Found = false;
  forEachNode(&Step, [&](const Node &Each) {
    Found |= Each.is(Opcode::Name) && Each.Named->isAutomatic() &&
             !is_contained(Running.Active->InScope, Each.Named);
  });
  return Found;
}

/// How many rounds are over, if the loop has one counter and adds 1 to it.
static Term roundsDone(const LoopHead &Head, ArrayRef<Change> All,
                       const Node *Test, const Node &Loop) {
  const auto IsCounter = [](const LoopVariable &Each) {
    return Each.Is == LoopVariable::Kind::Counter;
  };
  const bool CountsUp = any_of(All, [&](const Change &Each) {
    return Each.How == Kind::Up && Each.Target->variable() &&
           mentions(Test, Each.Target->variable()) &&
           Each.Target->Parent->is(Opcode::Increment) &&
           runsOnceInRound(*Each.Target->Parent, Loop);
  });
  if (!CountsUp || count_if(Head.Variables, IsCounter) != 1)
    return {};
  const LoopVariable &Counter = *find_if(Head.Variables, IsCounter);
  return Counter.Head - Counter.Start;
}

LoopHead enterAnyRound(Machine &Running, const Node &Loop, const Node *Test) {
  Memory &Mem = Running.Mem;
  const SaveAndRestore Quiet(Running.Record.IsMuted, true);
  const std::vector<Change> &All = Running.Shared.Changes.within(Loop);
  SmallVector<std::tuple<const Change *, const Value *, const Pointer *>> Moved;
  SmallVector<std::pair<const Change *, const Value *>> Offsets;
  for (const Change &Each : All) {
    if (!Loop.is(Opcode::Loop) || Running.isOnDevice() ||
        !stepsEvenly(Each, Loop, All) ||
        namesInnerVariable(Running, *Each.Step) ||
        namesInnerVariable(Running, *Each.Target))
      continue;
    const ir::Type &Type = *Each.Target->variable()->Type;
    const Value *Address =
        Running.Active->Addresses.lookup(Each.Target->variable());
    if (Address && Type.isInteger())
      Offsets.emplace_back(&Each, Address);
    else if (Address && Type.isPointer())
      if (const auto *Start = dyn_cast<Pointer>(Mem.load(Address, Type));
          Start && Start->Offset)
        Moved.emplace_back(&Each, Address, Start);
  }

  LoopHead Head;
  for (const Change &Changed : All)
    havoc(Running, Changed, Test, Head);
  for (const auto &[Changed, Address] : Offsets)
    if (const auto *Now =
            dyn_cast<Int>(Mem.load(Address, *Changed->Target->Type));
        Now && Now->Number.atom())
      Running.Trace.StepsPerRound[Now->Number.atom()] =
          intOf(Running, *Changed->Step)->Number;
  if (const Term Rounds =
          Moved.empty() ? Term() : roundsDone(Head, All, Test, Loop))
    for (const auto &[Changed, Address, Start] : Moved) {
      const ir::Type &Type = *Changed->Target->Type;
      Pointer *Now = Mem.Owner.make(*Start);
      Now->Offset = Start->Offset + Rounds *
                                        intOf(Running, *Changed->Step)->Number *
                                        Type.pointee().stepBytes();
      Mem.store(Address, Type, Now);
      Head.Cursors.push_back(Address);
    }
  return Head;
}

void havocChanges(Machine &Running, const Node &Statement) {
  LoopHead Unused;
  for (Change Changed : Running.Shared.Changes.within(Statement)) {
    if (Changed.How != Kind::Assign)
      Changed.How = Kind::Other;
    havoc(Running, Changed, nullptr, Unused);
  }
}

} // namespace cuda_tidy::interp
