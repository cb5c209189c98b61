#include "interp/Expressions.h"

#include "domain/ListView.h"
#include "interp/Arithmetic.h"
#include "interp/Calls.h"
#include "interp/Demands.h"
#include "interp/Operators.h"
#include "interp/Statements.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuda_tidy::interp {

const Value *valueOf(Machine &Running, const Node &Expression) {
  const Value *Result = evaluate(Running, Expression);
  return Expression.has(ir::IsPlace)
             ? Running.Mem.load(Result, *Expression.Type, &Expression)
             : Result;
}

const Value *addressOf(Machine &Running, const Node &Expression) {
  const Value *Result = evaluate(Running, Expression);
  return Expression.has(ir::IsPlace) ? Result : Running.temporary(Result);
}

const Int *intOf(Machine &Running, const Node &Expression) {
  return Running.Mem.asInt(valueOf(Running, Expression), *Expression.Type);
}

Condition test(Machine &Running, const Node *Expression) {
  return Expression ? Running.Mem.truth(valueOf(Running, *Expression))
                    : Running.Terms.truth(true);
}

static Term numberOf(Machine &Running, int64_t Bits, const ir::Type &Type) {
  return Running.Terms.number(Type.Bits == 64 && !Type.IsSigned
                                  ? Integer(static_cast<uint64_t>(Bits))
                                  : Integer(Bits));
}

/// Of a global, or of a constant that a lambda uses without capturing it.
static const Value *firstContents(Machine &Running,
                                  const ir::Variable &Variable) {
  Memory &Mem = Running.Mem;
  const ir::Type &Type = Variable.Type->withoutReference();
  const bool IsUsers = !Variable.IsLibrary && Variable.isStatic();
  const project::Program &Program = Running.Shared.Program;
  if (IsUsers && Variable.IsConstant && !Variable.IsDefinedHere &&
      !Variable.Value && Type.isInteger())
    Program.ask(project::Need::Writers, Variable);
  const bool KeepsItsStart =
      !Variable.Type->isReference() &&
      (Variable.IsConstant ||
       (IsUsers && !Variable.MayChange && !Program.hasUnseenWriters(Variable)));
  if (KeepsItsStart && Variable.Value)
    return Mem.integer(numberOf(Running, *Variable.Value, Type), Type,
                       Variable.Initialiser);
  if (KeepsItsStart && IsUsers && Variable.Initialiser) {
    const SaveAndRestore Quiet(Running.Record.IsMuted, true);
    return valueOf(Running, *Variable.Initialiser);
  }
  // A constant whose value is elsewhere is not free to be anything.
  const bool IsFree = IsUsers && !Variable.IsConstant && !Type.IsConst &&
                      Variable.LivesIn != ir::Variable::Space::Shared;
  const Value *Contents = Mem.fresh(
      Type, {.Source = IsFree ? Provenance::Input : Provenance::Unknown,
             .Private = true,
             .ReadFrom = &Variable});
  if (const auto *Number = dyn_cast<Int>(Contents); Number && IsFree)
    Running.Trace.StoredInputs.push_back({nullptr, &Variable, Number->Number});
  return Contents;
}

const Value *addressOf(Machine &Running, const ir::Variable &Variable) {
  if (const Value *Address = Running.Active->Addresses.lookup(&Variable))
    return Address;
  // Its own initialiser may name it.
  if (const auto [Slot, IsNew] =
          Running.Globals.try_emplace(&Variable, Running.Mem.unknown());
      !IsNew)
    return Slot->second;
  const Value *Address =
      Running.Mem.allocate({.Declaration = &Variable},
                           Running.held(firstContents(Running, Variable),
                                        &Variable, Variable.Initialiser));
  return Running.Globals[&Variable] = Address;
}

static const Value *evaluateMember(Machine &Running, const Node &Member) {
  Memory &Mem = Running.Mem;
  const auto &Field = *cast<ir::Variable>(Member.Named);
  const Node &Base = Member.operand();
  const bool Arrow = Member.has(ir::IsArrow);
  const Value *Whole =
      Arrow ? valueOf(Running, Base) : addressOf(Running, Base);
  const ir::Type &Type = Arrow ? Base.Type->pointee() : *Base.Type;
  const bool OfTensor = Mem.Types.tensorType(Type);
  if (OfTensor && isa<Pointer>(Whole))
    Mem.assume(Mem.truth(Whole));
  if ((OfTensor || Mem.Types.isHardware(Type)) &&
      Running.Library.hasContract(Field)) {
    // A struct that is filled in by hand no longer has the layout that it had.
    if (OfTensor && Member.has(ir::IsAssigned)) {
      Mem.store(Whole, Type, Mem.unknown(Type));
      return Running.unknownResult(Member);
    }
    if (const Value *Address = Running.Library.apply(
            Field, {&Member, nullptr, {{&Base, Whole, &Type, true}}, true}))
      return Address;
  }
  const Value *Address = Mem.member(Whole, Type, Key::field(Field));
  if (Field.Type->isReference() || !Member.has(ir::IsPlace))
    return Mem.load(Address, *Field.Type, &Member);
  return Address;
}

static std::optional<ListView> listAt(Machine &Running, const Node &Array) {
  return ListView::of(Running.Mem, addressOf(Running, Array), *Array.Type);
}

static const Value *evaluateSubscript(Machine &Running, const Node &Element) {
  const Node &Base = Element.operand(0);
  const Value *Array = Base.Type->isArray() ? listAt(Running, Base)->begin()
                                            : valueOf(Running, Base);
  return advance(Running, Element, Array, *Element.Type,
                 *intOf(Running, Element.operand(1)), Move::Subscript);
}

static const Value *accessed(Machine &Running, const Node &Element,
                             const Value *Address) {
  Running.Library.access(Element, Address);
  return Address;
}

static const Value *evaluateConversion(Machine &Running, const Node &Cast) {
  const Node &Operand = Cast.operand();
  switch (Cast.Op) {
  case Opcode::Load:
    return valueOf(Running, Operand);
  case Opcode::Decay: {
    const std::optional<ListView> List = listAt(Running, Operand);
    return List ? List->begin() : Running.unknownResult(Cast);
  }
  case Opcode::Convert: {
    // A floating value counts as an integer for as long as it is whole.
    const Value *From = valueOf(Running, Operand);
    if (const auto *Number = dyn_cast<Int>(From))
      return convert(Running, *Number, *Cast.Type, Cast);
    if (Operand.Type->isFloating() && Cast.Type->Bits >= 32 &&
        Cast.Type->isInteger())
      return Running.Mem.integer(
          Running.Mem.Owner.symbol(rangeOf(*Cast.Type), Provenance::Unknown,
                                   {.Is = SymbolInfo::Role::Rounded}),
          *Cast.Type);
    return isa<Pointer, Choice>(From) ? From : Running.unknownResult(Cast);
  }
  case Opcode::ToBool:
    return Running.boolean(test(Running, &Operand), Cast);
  case Opcode::ToInteger: {
    const Value *Address = valueOf(Running, Operand);
    Running.Record.touch(Address, Escaped);
    return Address;
  }
  case Opcode::ToPointer: {
    const Value *Address = valueOf(Running, Operand);
    return isa<Int>(Address) ? Running.unknownResult(Cast) : Address;
  }
  case Opcode::Discard:
    evaluate(Running, Operand);
    return Running.Mem.unknown();
  default:
    return Cast.has(ir::IsPlace) ? addressOf(Running, Operand)
                                 : valueOf(Running, Operand);
  }
}

static const Value *evaluateList(Machine &Running, const Node &List) {
  const ir::Type &Type = *List.Type;
  const ir::Class *Record = Type.Record;
  const bool IsPlain =
      Type.isArray() || (Record && !Record->IsUnion && !Record->HasBases);
  if (!IsPlain || List.Operands.size() > threshold::ListItems) {
    for (const Node *Item : List.Operands.take_front(threshold::ListItems))
      if (Item)
        Running.Record.handOver(valueOf(Running, *Item), Item,
                                /*Escapes=*/true);
    return Running.unknownResult(List);
  }

  Aggregate *Whole = Running.Mem.aggregate({.Gives = Origin::Kind::Zero});
  SmallVector<Aggregate::Entry> Entries;
  for (const auto [Index, Item] : enumerate(List.Operands)) {
    if (!Item || (Record && Index == Record->Fields.size()))
      break;
    const Key Part = Record ? Key::field(*Record->Fields[Index])
                            : Key::element(Running.Terms.number(Index) *
                                               Type.Element->stepBytes(),
                                           *Type.Element);
    Entries.emplace_back(
        Part, Part.Type->isReference()
                  ? addressOf(Running, *Item)
                  : Running.held(valueOf(Running, *Item), Part.Field, Item));
  }
  Whole->Entries = Running.Mem.Owner.copy(Entries);
  return Whole;
}

static const Value *evaluateInitializerList(Machine &Running,
                                            const Node &List) {
  Memory &Mem = Running.Mem;
  const std::optional<ListView> Items = listAt(Running, List.operand());
  return Items ? Mem.with(Mem.load(Items->Address), ListView::lengthKey(Mem),
                          Items->length())
               : Running.unknownResult(List);
}

static Callable *callable(Machine &Running, const Node &Naming) {
  Callable *New = Running.Mem.Owner.make<Callable>();
  New->Function = cast<ir::Function>(Naming.Named);
  return New;
}

static const Value *evaluateLambda(Machine &Running, const Node &Lambda) {
  Memory &Mem = Running.Mem;
  Running.Trace.Lambdas.push_back(&Lambda);
  SmallVector<std::pair<const ir::Variable *, const Value *>> Captures;
  for (const Node *Capture : Lambda.Operands) {
    const auto &Variable = *cast<ir::Variable>(Capture->Named);
    const Value *Address = Capture->Operands[0]
                               ? addressOf(Running, Capture->operand())
                               : addressOf(Running, Variable);
    if (Capture->has(ir::IsByCopy)) {
      const Value *Copy = Mem.load(Address, Variable.Type->withoutReference());
      Running.Record.handOver(Copy, &Lambda, /*Escapes=*/true);
      Address = Mem.allocate({.Declaration = &Variable}, Copy);
    }
    Captures.emplace_back(&Variable, Address);
  }
  Callable *Closure = callable(Running, Lambda);
  Closure->This = Running.Active->This;
  Closure->Captures = Mem.Owner.copy(Captures);
  return Closure;
}

static const Value *evaluateSelect(Machine &Running, const Node &Select) {
  if (const Node *Common = Select.Operands[3]) {
    const Value *Shared = evaluate(Running, *Common);
    Running.SharedValues[Common] = Shared;
  }
  const Condition Holds = test(Running, Select.Operands[0]);
  BranchWatch Watch(Running, Select.Operands[0], Holds);
  const auto Side = [&](size_t Position) {
    const Value *Result = nullptr;
    Watch.run(Position == 1, [&] {
      Result = Select.has(ir::IsPlace)
                   ? addressOf(Running, Select.operand(Position))
                   : valueOf(Running, Select.operand(Position));
    });
    return Result;
  };
  return Running.either(
      Holds, [&] { return Side(1); }, [&] { return Side(2); });
}

static const Value *evaluateNew(Machine &Running, const Node &New) {
  Memory &Mem = Running.Mem;
  const ir::Type &Type = New.Type->pointee();
  const Value *Contents = Mem.aggregate({});
  const Int *Count = nullptr;
  if (const Node *Length = New.Operands[0])
    Count = cast<Int>(Running.held(intOf(Running, *Length), nullptr, Length));
  else if (const Node *Initialiser = New.Operands[1])
    Contents = Mem.with(Contents, Key::element(Running.Terms.number(0), Type),
                        valueOf(Running, *Initialiser));
  return Running.Library.allocate(
      New, Count, Mem.integer(Running.Terms.number(Type.stepBytes())),
      Contents);
}

static const Value *evaluateTemporary(Machine &Running, const Node &Temporary) {
  const Value *Address =
      Running.temporary(valueOf(Running, Temporary.operand()));
  if (Temporary.has(ir::IsExtended))
    Running.Active->Locals.push_back(
        Running.Active->Temporaries.pop_back_val());
  return Address;
}

static const Value *evaluateBlock(Machine &Running, const Node &Block) {
  const Value *Result = Running.Mem.unknown();
  executeScoped(Running, [&] {
    for (const Node *Each : Block.Operands)
      if (Each == Block.Operands.back() && !Each->isStatement())
        Result = valueOf(Running, *Each);
      else
        execute(Running, Each);
  });
  return Result;
}

static const Value *evaluateConstant(Machine &Running, const Node &Constant) {
  Int Draft;
  Draft.Number = numberOf(Running, Constant.Number, *Constant.Type);
  Draft.Source = &Constant;
  Draft.Traits = Constant.has(ir::IsSizeOf) ? Int::SizeOf : 0;
  return Running.Mem.integer(Draft, *Constant.Type);
}

/// Only its first letter is kept, which is how Fortran's BLAS takes a flag.
static const Value *evaluateString(Machine &Running, const Node &Text) {
  Memory &Mem = Running.Mem;
  if (!Text.Number || !Text.Type->isArray())
    return Mem.unknown();
  const ir::Type &Letter = *Text.Type->Element;
  const Value *Letters =
      Mem.with(Mem.aggregate({}), Key::element(Running.Terms.number(0), Letter),
               Mem.integer(Running.Terms.number(Text.Number), Letter, &Text));
  return Text.has(ir::IsPlace) ? Mem.allocate({}, Letters) : Letters;
}

static const Value *dispatch(Machine &Running, const Node &E) {
  Memory &Mem = Running.Mem;
  switch (E.Op) {
  case Opcode::Constant:
    return evaluateConstant(Running, E);
  case Opcode::Zero:
    return Mem.zero(*E.Type);
  case Opcode::Null:
    return Mem.null();
  case Opcode::This:
    return Running.Active->This ? Running.Active->This
                                : Running.unknownResult(E);
  case Opcode::FunctionName:
    return callable(Running, E);
  case Opcode::List:
    return evaluateList(Running, E);
  case Opcode::InitializerList:
    return evaluateInitializerList(Running, E);
  case Opcode::Lambda:
    return evaluateLambda(Running, E);
  case Opcode::Untracked:
    return evaluateString(Running, E);
  case Opcode::Unparsed:
    for (const Node *Each : E.Operands)
      Mem.markMaybeChecked(valueOf(Running, *Each), E);
    return Running.unknownResult(E);
  case Opcode::Name:
    return addressOf(Running, *cast<ir::Variable>(E.Named));
  case Opcode::Member:
    return evaluateMember(Running, E);
  case Opcode::Subscript:
    return accessed(Running, E, evaluateSubscript(Running, E));
  case Opcode::Dereference:
    return accessed(Running, E, valueOf(Running, E.operand()));
  case Opcode::Copy:
    return valueOf(Running, E.operand());
  case Opcode::AddressOf:
  case Opcode::Group:
  case Opcode::Alias:
  case Opcode::Elsewhere:
    return evaluate(Running, E.operand());
  case Opcode::Not:
    return Running.boolean(!test(Running, E.Operands[0]), E);
  case Opcode::Negate:
  case Opcode::Complement:
    return evaluateNegation(Running, E);
  case Opcode::Binary:
    return evaluateBinary(Running, E);
  case Opcode::Assign:
    return evaluateAssignment(Running, E);
  case Opcode::Increment:
    return evaluateIncrement(Running, E);
  case Opcode::Select:
    return evaluateSelect(Running, E);
  case Opcode::SharedValue: {
    const auto Found = Running.SharedValues.find(E.Operands[0]);
    return Found == Running.SharedValues.end() ? Mem.unknown() : Found->second;
  }
  case Opcode::Call:
    return evaluateCall(Running, E);
  case Opcode::Construct:
    return evaluateConstruction(Running, E);
  case Opcode::New:
    return evaluateNew(Running, E);
  case Opcode::Throw:
    Mem.Now.Reachable = false;
    return Mem.unknown();
  case Opcode::Temporary:
    return evaluateTemporary(Running, E);
  case Opcode::BlockValue:
    return evaluateBlock(Running, E);
  default:
    return E.isConversion() ? evaluateConversion(Running, E)
                            : Running.unknownResult(E);
  }
}

const Value *evaluate(Machine &Running, const Node &Expression) {
  const SaveAndRestore Deeper(Running.Nesting, Running.Nesting + 1);
  ++Running.Steps;
  const bool IsTooDeep = Running.Nesting > threshold::Nesting;
  Running.Trace.Truncated |= IsTooDeep;
  if (IsTooDeep || !Running.Mem.Now.Reachable)
    return Running.Mem.unknown();
  return dispatch(Running, Expression.is(Opcode::Group) ? Expression.operand()
                                                        : Expression);
}

} // namespace cuda_tidy::interp
