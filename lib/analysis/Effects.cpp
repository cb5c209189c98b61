// Binds a contract's roles to arguments, and carries out the effects on plain
// values.

#include "analysis/Effects.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

const Value *Effects::apply(Interpreter &Running, const kb::Function &Contract,
                            const Call &Made) {
  Effects Self(Running, Contract, Made);
  // Effects.def lists the effects in these four groups.
  if (Contract.Does < Effect::Allocate)
    return Self.onValues();
  if (Contract.Does < Effect::NewList)
    return Self.onMemory();
  return Contract.Does < Effect::Data ? Self.onLists() : Self.onTensors();
}

const Argument *Effects::argument(StringRef Role) const {
  const ArrayRef<Argument> All = Made.Arguments;
  const auto At = [&](size_t Position) {
    return Position < All.size() ? &All[Position] : nullptr;
  };
  if (const auto Listed = llvm::find(Contract.Positions, Role);
      Listed != Contract.Positions.end())
    return At(Listed - Contract.Positions.begin());
  const auto Named = Contract.Roles.find(Role);
  if (Named == Contract.Roles.end()) {
    if (!Contract.Positions.empty())
      return nullptr;
    if (Role == "self" || Role == "other")
      return At(Role == "other");
  }
  const std::optional<unsigned> Position =
      Made.Callee ? Running.Shared.Libraries.Known.findParameter(
                        Named == Contract.Roles.end() ? Role : Named->second,
                        parameterNames(*Made.Callee))
                  : std::nullopt;
  return Position ? At(*Position + Made.HasObject) : nullptr;
}

const Value *Effects::value(StringRef Role) {
  const Argument *Given = argument(Role);
  return Given ? Running.valueOf(*Given) : nullptr;
}

const Int *Effects::integer(StringRef Role) {
  if (const auto Fixed = Contract.Constants.find(Role);
      Fixed != Contract.Constants.end())
    return Mem.integer(Terms.number(Fixed->second), {});
  const Argument *Given = argument(Role);
  if (!Given)
    return nullptr;
  const Value *Passed = Running.valueOf(*Given);
  if (!isa<Aggregate>(Passed))
    return Mem.asInt(Passed, Given->Type);
  const ASTContext &Context = Mem.context();
  if (Running.truth(Mem.read(Passed, {&part::HasValue, {}, Context.BoolTy}))
          .isFalse())
    return nullptr;
  return Mem.asInt(Mem.read(Passed, {&part::Contents, {}, Context.LongLongTy}),
                   Context.LongLongTy);
}

std::optional<int64_t> Effects::constant(StringRef Role) {
  const Int *Given = integer(Role);
  const std::optional<Integer> Number =
      Given ? Mem.Now.Known.valueOf(Given->Number) : std::nullopt;
  return Number ? std::optional(static_cast<int64_t>(*Number)) : std::nullopt;
}

const Value *Effects::give(const Value *Result) {
  return Result && Made.At->isGLValue() ? Running.temporary(Result) : Result;
}

const Value *Effects::give(Condition Result) {
  return give(Running.boolean(Result, *Made.At));
}

const Value *Effects::giveAddress(const Value *Address) {
  const bool IsArrow =
      Made.Callee && Made.Callee->getOverloadedOperator() == OO_Arrow;
  return Made.At->isGLValue() || IsArrow ? Address
                                         : Mem.load(Address, Type, Made.At);
}

const Value *Effects::identity() {
  const Argument *Self = argument("self");
  if (!Self)
    return nullptr;
  const Value *Held = Running.valueOf(*Self);
  if (Self->ByReference &&
      (Made.At->isGLValue() ||
       (Type->isPointerType() && !isa<Pointer>(Held) &&
        Running.Shared.Libraries.tensorType(Type->getPointeeType()))))
    return Self->Passed;
  return give(Held);
}

const Value *Effects::fields() {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record || llvm::range_size(Record->fields()) != Made.Arguments.size())
    return nullptr;
  const Value *Whole = Mem.aggregate({});
  for (const auto [Field, Given] : llvm::zip(Record->fields(), Made.Arguments))
    Whole =
        Mem.with(Whole, {Field, {}, Field->getType()}, Running.valueOf(Given));
  return give(Whole);
}

const Int *Effects::pick(Effect Which, const Int &First, const Int &Second) {
  Int Draft;
  Draft.Made = Int::Op::Either;
  Draft.Left = &First;
  Draft.Right = &Second;
  Draft.Source = Made.At;
  if (Which == Effect::DivideUp) {
    Draft.Made = Int::Op::Divide;
    Draft.Number = (First.Number + Second.Number - 1) / Second.Number;
  } else {
    Draft.Number = Which == Effect::Min ? minimum(First.Number, Second.Number)
                                        : maximum(First.Number, Second.Number);
  }
  return Mem.integer(Draft, Type);
}

const Value *Effects::extreme() {
  if (!Type->isIntegerType())
    return nullptr;
  SmallVector<const Int *, 4> Given;
  if (Made.Arguments.size() == 1)
    Given = items(value("self"), Type).value_or(Given);
  else if (Made.Arguments.size() == 2)
    Given = {integer("self"), integer("other")};
  if (Given.empty() || llvm::is_contained(Given, nullptr))
    return nullptr;
  const Int *Result = Given[0];
  for (const Int *Next : llvm::drop_begin(Given))
    Result = pick(Contract.Does, *Result, *Next);
  return give(Result);
}

const Value *Effects::clamp() {
  if (Made.Arguments.size() != 3 || !Type->isIntegerType())
    return nullptr;
  const Int *Self = integer("self"), *Least = integer("least"),
            *Most = integer("most");
  return Self && Least && Most
             ? give(pick(Effect::Min, *pick(Effect::Max, *Self, *Least), *Most))
             : nullptr;
}

const Value *Effects::checkedArithmetic() {
  const Argument *Out = argument("out");
  const Int *First = integer("self"), *Second = integer("other");
  if (!First || !Second)
    return nullptr;
  const Term Exact = Contract.Does == Effect::CheckedAdd
                         ? First->Number + Second->Number
                         : First->Number * Second->Number;
  QualType Held = Mem.context().getSizeType();
  if (Out) {
    Held = Out->ByReference ? Out->Type : Out->Type->getPointeeType();
    Mem.store(Out->Passed, Held, Mem.integer(Exact, Held, Made.At));
  }
  return give(!(Exact <= Mem.rangeOf(Held).High));
}

const Value *Effects::checkedCast() {
  const Int *Wide = Type->isIntegerType() ? integer("self") : nullptr;
  if (!Wide)
    return nullptr;
  const symbolic::Range Fits = Mem.rangeOf(Type);
  Running.assume(Wide->Number >= Fits.Low && Wide->Number <= Fits.High);
  return give(Mem.integer(Wide->Number, Type, Made.At));
}

const Value *Effects::hardwareCount() {
  const kb::Function *Limits = &Contract;
  if (const Argument *Which = argument("attribute")) {
    const auto *Name =
        dyn_cast<DeclRefExpr>(Which->Written->IgnoreParenImpCasts());
    Limits =
        Name ? Running.Shared.Libraries.contractOf(*Name->getDecl()).Function
             : nullptr;
  }
  if (!Limits || !Limits->Constants.contains("most"))
    return nullptr;
  const Argument *Out = argument("out");
  const QualType Held = Out ? Out->Type->getPointeeType() : Type;
  if (Held.isNull() || !Held->isIntegerType())
    return nullptr;
  // Lost, since no caller is free to choose it.
  const Int *Count =
      Mem.integer(Terms.symbol({0, Limits->Constants.find("most")->second},
                               Knowledge::Lost),
                  Held, Made.At);
  if (!Out)
    return give(Count);
  Mem.store(Out->Passed, Held, Count);
  return opaque();
}

const Value *Effects::onValues() {
  const Argument *Self = argument("self"), *Other = argument("other");
  switch (Contract.Does) {
  case Effect::Stop:
    Mem.Now.Reachable = false;
    return Mem.unknown();
  case Effect::Require:
    if (const Value *Test = value("condition"))
      Running.assume(Running.truth(Test));
    return opaque();
  case Effect::MayCheck:
    for (const Argument &Given : Made.Arguments)
      if (const auto *Test = dyn_cast<Callable>(Running.valueOf(Given)))
        Running.runCallback(*Test, Made);
      else if (Given.Parameter)
        Running.vet(Running.valueOf(Given), *Made.At);
    return opaque();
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
      Mem.store(Other->Passed, Other->Type, Old);
    else if (!isa<Aggregate, Callable>(New) &&
             !Running.Shared.Libraries.tensorType(Self->Type))
      New = Mem.unknown();
    Mem.store(Self->Passed, Self->Type, New);
    return Self->Passed;
  }
  case Effect::Forget:
    for (const Argument &Given : Made.HasObject
                                     ? ArrayRef(Made.Arguments).take_front()
                                     : ArrayRef(Made.Arguments))
      if (Given.ByReference &&
          (Made.HasObject || !Given.Type.isConstQualified()))
        Mem.store(Given.Passed, Given.Type, Mem.fresh(Given.Type, {}, Made.At));
    return Made.HasObject && Made.At->isGLValue() ? Made.Arguments[0].Passed
                                                  : opaque();
  case Effect::Invoke: {
    if (!Self)
      return nullptr;
    Call Inner{.At = Made.At};
    llvm::append_range(Inner.Arguments, llvm::drop_begin(Made.Arguments));
    return Running.invoke(Running.valueOf(*Self), Inner);
  }
  case Effect::Min:
  case Effect::Max:
  case Effect::DivideUp:
    return extreme();
  case Effect::Clamp:
    return clamp();
  case Effect::CheckedMultiply:
  case Effect::CheckedAdd:
    return checkedArithmetic();
  case Effect::CheckedCast:
    return checkedCast();
  case Effect::HardwareCount:
    return hardwareCount();
  case Effect::ProductOfAll:
    return productOfAll();
  case Effect::Equal:
  case Effect::Unequal:
    return sameLists();
  case Effect::LaunchVariable:
    return Running.launchVariable(constant("which").value_or(0),
                                  constant("axis").value_or(0), Made);
  default:
    // Whatever else it leaves alone, it may report a number through a pointer.
    for (const Argument &Given : Made.Arguments)
      if (Given.Parameter && Given.Type->isPointerType() &&
          Given.Type->getPointeeType()->isIntegerType())
        Running.forgetWritable(Given);
    return opaque();
  }
}

} // namespace cuda_tidy::analysis
