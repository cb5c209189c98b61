#include "interp/Operators.h"

#include "interp/Arithmetic.h"
#include "interp/Counters.h"
#include "interp/Demands.h"
#include "interp/Expressions.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuda_tidy::interp {

using ir::Operator;

static Move directionOf(Operator Op) {
  return Op == Operator::Subtract ? Move::Backwards : Move::Forwards;
}

/// For the test with which an assignment guards against itself.
static bool isOtherObject(const Node &Test, const Value *Left,
                          const Value *Right) {
  const auto *First = dyn_cast<Pointer>(Left),
             *Second = dyn_cast<Pointer>(Right);
  return First && Second && First->Target != Second->Target &&
         (First->Target->Lives != Object::Lifetime::Outside ||
          Second->Target->Lives != Object::Lifetime::Outside) &&
         any_of(Test.Operands, [](const Node *Side) {
           return Side->ignoreImplicit().is(Opcode::This);
         });
}

static Condition evaluateComparison(Machine &Running, const Node &Whole,
                                    const Value *Left, const Value *Right) {
  Memory &Mem = Running.Mem;
  if (isa<Int>(Left) && isa<Int>(Right))
    return compare(Running, Whole, *cast<Int>(Left), *cast<Int>(Right));
  const bool IsEqual = Whole.Computes == Operator::Equal;
  for (const auto &[One, Other] :
       {std::pair(Left, Right), std::pair(Right, Left)})
    if ((IsEqual || Whole.Computes == Operator::Unequal) &&
        isa<Pointer>(Other) && !cast<Pointer>(Other)->Target)
      return IsEqual ? !Mem.truth(One) : Mem.truth(One);
  if ((IsEqual || Whole.Computes == Operator::Unequal) &&
      isOtherObject(Whole, Left, Right))
    return Running.Terms.truth(!IsEqual);
  // Floating-point arithmetic on sizes may well be a test of their range.
  for (const Node *Side : Whole.Operands)
    if (const Node &Quotient = Side->ignoreConversions();
        Quotient.is(Opcode::Binary) && Side->Type->isFloating() &&
        !mayHaveSideEffects(*Side)) {
      const SaveAndRestore Quiet(Running.Record.IsMuted, true);
      Mem.markMaybeChecked(valueOf(Running, Quotient.operand(0)), Whole);
    }
  return Running.Terms.flag(Provenance::Unknown);
}

static Condition evaluateLogical(Machine &Running, const Node &Whole) {
  Memory &Mem = Running.Mem;
  const bool IsAnd = Whole.Computes == Operator::And;
  const Condition First = test(Running, Whole.Operands[0]);
  BranchWatch Watch(Running, Whole.Operands[0], First);
  State Skipped = Mem.branch(IsAnd ? First : !First);
  Condition Second = Running.Terms.truth(!IsAnd);
  if (Mem.Now.Reachable)
    Watch.run(IsAnd, [&] { Second = test(Running, Whole.Operands[1]); });
  const bool IsAlwaysEvaluated = !Skipped.Reachable;
  Mem.join(std::move(Skipped));
  if (IsAlwaysEvaluated)
    return Second;
  return IsAnd ? First && Second : First || Second;
}

const Value *evaluateBinary(Machine &Running, const Node &Whole) {
  const Operator Op = Whole.Computes;
  const Node *Left = Whole.Operands[0], *Right = Whole.Operands[1];
  if (Op == Operator::And || Op == Operator::Or)
    return Running.boolean(evaluateLogical(Running, Whole), Whole);
  if (Op == Operator::Comma) {
    evaluate(Running, *Left);
    return evaluate(Running, *Right);
  }
  const Value *First = valueOf(Running, *Left),
              *Second = valueOf(Running, *Right);
  if (isComparison(Op))
    return Running.boolean(evaluateComparison(Running, Whole, First, Second),
                           Whole);
  if (Op == Operator::Add && Right->Type->isPointer()) {
    std::swap(Left, Right);
    std::swap(First, Second);
  }
  if (Left->Type->isPointer() && !Right->Type->isPointer() &&
      (Op == Operator::Add || Op == Operator::Subtract))
    return advance(Running, Whole, First, Left->Type->pointee(),
                   *Running.Mem.asInt(Second, *Right->Type), directionOf(Op));
  return arithmetic(Running, Whole, Op, First, Second, *Whole.Type);
}

static const Value *store(Machine &Running, const Node &Whole,
                          const Value *Address, const Value *New) {
  const Node &Place = Whole.operand(0);
  Running.Record.touch(Address, Written);
  New = Running.held(New, Place.holder(), &Whole);
  Running.Record.noteTableEntry(Address, New);
  Running.Mem.store(Address, *Place.Type, New);
  return New;
}

static const Value *combine(Machine &Running, const Node &Whole,
                            const Value *Old, const Value *Operand) {
  const ir::Type &Type = *Whole.operand(0).Type;
  if (Type.isPointer())
    return advance(Running, Whole, Old, Type.pointee(),
                   *Running.Mem.asInt(Operand, *Whole.Operands.back()->Type),
                   directionOf(Whole.Computes));
  if (Whole.Computes == Operator::Add && isa<Int>(Old) && isa<Int>(Operand))
    noteStep(Running, Whole, *cast<Int>(Old), *cast<Int>(Operand));
  const ir::Type &Common = Whole.ComputedAs ? *Whole.ComputedAs : Type;
  const Value *New =
      arithmetic(Running, Whole, Whole.Computes, Old, Operand, Common);
  if (isa<Int>(New) && &Common.unqualified() != &Type.unqualified())
    return convert(Running, *cast<Int>(New), Type, Whole);
  return New;
}

const Value *evaluateAssignment(Machine &Running, const Node &Whole) {
  const Node &Place = Whole.operand(0);
  const Value *New = valueOf(Running, Whole.operand(1));
  const Value *Address = addressOf(Running, Place);
  if (Whole.Computes != Operator::None)
    New = combine(Running, Whole,
                  Running.Mem.load(Address, *Place.Type, &Place), New);
  New = store(Running, Whole, Address, New);
  return Whole.has(ir::IsPlace) ? Address : New;
}

const Value *evaluateIncrement(Machine &Running, const Node &Whole) {
  const Node &Place = Whole.operand();
  const Value *Address = addressOf(Running, Place);
  const Value *Old = Running.Mem.load(Address, *Place.Type, &Place);
  const Value *New = combine(Running, Whole, Old,
                             Running.Mem.integer(Running.Terms.number(1)));
  store(Running, Whole, Address, New);
  return Whole.has(ir::IsPlace)     ? Address
         : Whole.has(ir::IsPostfix) ? Old
                                    : New;
}

const Value *evaluateNegation(Machine &Running, const Node &Whole) {
  const Node &Operand = Whole.operand();
  const Int *Start = Running.Mem.integer(
      Running.Terms.number(Whole.is(Opcode::Complement) ? -1 : 0),
      *Operand.Type);
  return arithmetic(Running, Whole, Operator::Subtract, Start,
                    valueOf(Running, Operand), *Whole.Type);
}

} // namespace cuda_tidy::interp
