// The effects on integers and other plain values.

#include "interp/Calls.h"
#include "interp/Demands.h"
#include "models/Effects.h"
#include "models/HostLoops.h"
#include "models/UnseenCalls.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

class ValueEffects : ContractCall {
public:
  explicit ValueEffects(const ContractCall &Use) : ContractCall(Use) {}

  const Value *apply() {
    const Argument *Self = argument("self"), *Other = argument("other");
    switch (Contract.Does) {
    case Effect::Stop:
      Mem.Now.Reachable = false;
      return Mem.unknown();
    case Effect::Require:
      if (const Value *Test = value("condition"))
        demand(Running, *Use.At, Mem.truth(Test));
      return giveUnknown();
    case Effect::RequireEqual:
    case Effect::RequireLess:
      return requireOrder();
    case Effect::MayCheck:
      noteHostRange(Ctx, Use);
      for (const Argument &Given : Use.Arguments)
        if (const auto *Test = dyn_cast<Callable>(Running.valueOf(Given)))
          runCallback(Running, *Test, Use);
        else if (Given.Parameter || Mem.Types.tensorType(*Given.Type) ||
                 isa<TensorValue>(Running.valueOf(Given)))
          Mem.markMaybeChecked(Running.valueOf(Given), *Use.At);
      return giveUnknown();
    case Effect::Identity:
      return identity();
    case Effect::Fields:
      return fields();
    case Effect::Assign:
    case Effect::Swap: {
      if (!Self || !Other || !Self->ByReference)
        return nullptr;
      const Value *Old = Running.valueOf(*Self), *New = Running.valueOf(*Other);
      if (Contract.Does == Effect::Swap)
        Mem.store(Other->Passed, *Other->Type, Old);
      else if (!isa<Aggregate, Callable>(New) &&
               !Mem.Types.tensorType(*Self->Type))
        New = Mem.unknown();
      Mem.store(Self->Passed, *Self->Type, New);
      return Self->Passed;
    }
    case Effect::Replace: {
      if (!Self || !Other || !Self->ByReference)
        return nullptr;
      const Value *Old = Running.valueOf(*Self), *New = Running.valueOf(*Other);
      Mem.store(Self->Passed, *Self->Type,
                Other->Type->Is == ir::Type::Kind::OtherScalar ? Mem.null()
                                                               : New);
      return give(Old);
    }
    case Effect::Forget:
      for (const Argument &Given : Use.HasObject
                                       ? ArrayRef(Use.Arguments).take_front()
                                       : ArrayRef(Use.Arguments))
        if (Given.ByReference && (Use.HasObject || !Given.Type->IsConst))
          forget(Running, Given, *Use.At);
      return Use.HasObject && Use.At->has(ir::IsPlace) ? Use.Arguments[0].Passed
                                                       : giveUnknown();
    case Effect::Invoke: {
      if (!Self)
        return nullptr;
      Call Inner{.At = Use.At};
      append_range(Inner.Arguments, drop_begin(Use.Arguments));
      return invoke(Running, Running.valueOf(*Self), Inner);
    }
    case Effect::Min:
    case Effect::Max:
    case Effect::DivideUp:
      return extreme();
    case Effect::Clamp:
      return clamp();
    case Effect::LetterCase:
      return letterCase();
    case Effect::CheckedMultiply:
    case Effect::CheckedAdd:
      return checkedArithmetic();
    case Effect::CheckedCast:
      return checkedCast();
    case Effect::HardwareCount:
      return hardwareCount();
    default:
      // Whatever else it leaves alone, it may report a number through a
      // pointer.
      for (const Argument &Given : Use.Arguments)
        if (Given.Parameter && Given.Type->isPointer() &&
            Given.Type->pointee().isInteger())
          havocWritable(Mem, Given);
      return giveUnknown();
    }
  }

private:
  const Value *requireOrder() {
    const auto *Left = dyn_cast_or_null<Int>(value("self")),
               *Right = dyn_cast_or_null<Int>(value("other"));
    if (Left && Right)
      demand(Running, *Use.At,
             Contract.Does == Effect::RequireEqual
                 ? equals(Left->Number, Right->Number)
             : constant("or_equal").value_or(0) ? Left->Number <= Right->Number
                                                : Left->Number < Right->Number);
    return giveUnknown();
  }

  const Value *letterCase() {
    const Int *Letter = integer("self");
    if (!Letter)
      return nullptr;
    const bool ToUpper = constant("upper").value_or(0);
    constexpr Integer Lower = U'a', Upper = U'A';
    const Integer From = ToUpper ? Lower : Upper, To = ToUpper ? Upper : Lower;
    const Term Old = Letter->Number;
    return Mem.integer(select(Old >= From && Old <= From + ('z' - 'a'),
                              Old + (To - From), Old),
                       Type, Use.At);
  }

  const Value *identity() {
    const Argument *Self = argument("self");
    if (!Self)
      return nullptr;
    const Value *Held = Running.valueOf(*Self);
    if (Self->ByReference &&
        (Use.At->has(ir::IsPlace) || (Type.isPointer() && !isa<Pointer>(Held) &&
                                      Mem.Types.tensorType(Type.pointee()))))
      return Self->Passed;
    return give(Held);
  }

  const Value *fields() {
    if (!Type.Record || Type.Record->Fields.size() != Use.Arguments.size())
      return nullptr;
    const Value *Whole = Mem.aggregate({});
    for (const auto [Field, Given] : zip(Type.Record->Fields, Use.Arguments))
      Whole = Mem.with(Whole, Key::field(*Field), Running.valueOf(Given));
    return give(Whole);
  }

  const Int *pick(Effect Which, const Int &First, const Int &Second) {
    Int Draft;
    Draft.Op = Int::Opcode::Either;
    Draft.Left = &First;
    Draft.Right = &Second;
    Draft.Source = Use.At;
    if (Which == Effect::DivideUp) {
      Draft.Op = Int::Opcode::Divide;
      Draft.Number = (First.Number + Second.Number - 1) / Second.Number;
    } else {
      Draft.Number = Which == Effect::Min
                         ? minimum(First.Number, Second.Number)
                         : maximum(First.Number, Second.Number);
    }
    return Mem.integer(Draft, Type);
  }

  const Value *extreme() {
    if (!Type.isInteger())
      return nullptr;
    SmallVector<const Int *, 4> Given;
    if (Use.Arguments.size() == 1)
      Given = items(value("self"), Type).value_or(Given);
    else if (Use.Arguments.size() == 2)
      Given = {integer("self"), integer("other")};
    if (Given.empty() || is_contained(Given, nullptr))
      return nullptr;
    const Int *Result = Given[0];
    for (const Int *Next : drop_begin(Given))
      Result = pick(Contract.Does, *Result, *Next);
    return give(Result);
  }

  const Value *clamp() {
    if (Use.Arguments.size() != 3 || !Type.isInteger())
      return nullptr;
    const Int *Self = integer("self"), *Least = integer("least"),
              *Most = integer("most");
    return Self && Least && Most
               ? give(pick(Effect::Min, *pick(Effect::Max, *Self, *Least),
                           *Most))
               : nullptr;
  }

  const Value *checkedArithmetic() {
    const Argument *Out = argument("out");
    const Int *First = integer("self"), *Second = integer("other");
    if (!First || !Second)
      return nullptr;
    const Term Exact = Contract.Does == Effect::CheckedAdd
                           ? First->Number + Second->Number
                           : First->Number * Second->Number;
    const ir::Type &Held = !Out               ? *Mem.Builtin.Size
                           : Out->ByReference ? *Out->Type
                                              : Out->Type->pointee();
    if (Out)
      Mem.store(Out->Passed, Held, Mem.integer(Exact, Held, Use.At));
    return give(!(Exact <= rangeOf(Held).High));
  }

  const Value *checkedCast() {
    const Int *Wide = Type.isInteger() ? integer("self") : nullptr;
    if (!Wide)
      return nullptr;
    const symbolic::Range Fits = rangeOf(Type);
    Mem.assume(Wide->Number >= Fits.Low && Wide->Number <= Fits.High);
    return give(Mem.integer(Wide->Number, Type, Use.At));
  }

  const Value *hardwareCount() {
    const kb::Function *Limits = &Contract;
    if (const Argument *Which = argument("attribute")) {
      const ir::Declaration *Name = Which->Written->ignoreImplicit().Named;
      Limits = Name && Name->Is == ir::Declaration::Kind::Enumerator
                   ? Ctx.Libraries.contractOf(*Name).Function
                   : nullptr;
    }
    if (!Limits || !Limits->Constants.contains("most"))
      return nullptr;
    const Argument *Out = argument("out");
    const ir::Type &Held = Out ? Out->Type->pointee() : Type;
    if (!Held.isInteger())
      return nullptr;
    // Unknown, since no caller is free to choose it.
    const Int *Count =
        Mem.integer(Terms.symbol({0, Limits->Constants.find("most")->second},
                                 Provenance::Unknown),
                    Held, Use.At);
    if (!Out)
      return give(Count);
    Mem.store(Out->Passed, Held, Count);
    return giveUnknown();
  }
};

} // namespace

const Value *applyToValues(const ContractCall &Use) {
  return ValueEffects(Use).apply();
}

} // namespace cuda_tidy::models
