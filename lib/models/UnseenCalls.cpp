#include "models/UnseenCalls.h"

#include "interp/Following.h"
#include "kb/CheckingNames.h"
#include "models/HostLoops.h"
#include "models/MemoryUses.h"
#include "models/Ranges.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::models {

void havocWritable(Memory &Mem, const Argument &Given) {
  const ir::Type &Type = !Given.ByReference ? elementOf(*Given.Type)
                         : Given.Parameter
                             ? Given.Parameter->Type->withoutReference()
                             : *Given.Type;
  if (Type.isNone() || Type.IsConst || Mem.Types.tensorType(Type))
    return;
  forEachAlternative(
      Given.Passed, Mem.Terms.truth(true), [&](const Value *One, auto) {
        const auto *Address = dyn_cast<Pointer>(One);
        if (!Address || !Address->Target)
          return;
        if (!Address->Offset || Given.ByReference)
          Mem.store(Address, Type,
                    Type.isInteger() ? Mem.unknown(Type) : Mem.unknown());
        else if (isa<Aggregate>(Mem.surroundings(*Address)))
          Mem.storeElements(*Address, Mem.aggregate({}));
      });
}

void forget(Machine &Running, const Argument &Given, const Node &Changer) {
  Memory &Mem = Running.Mem;
  const Value *New = Mem.fresh(*Given.Type, {}, &Changer);
  if (Mem.Types.tensorType(*Given.Type))
    Mem.changeTensor(Running.valueOf(Given),
                     [&](const TensorValue &) { return New; });
  else
    Mem.store(Given.Passed, *Given.Type, New);
}

/// A library returns a reference to the tensor that it has changed in place:
/// one that it may write, or else the first. Null for any other call.
static const Argument *changedTensor(const TypeContracts &Types,
                                     const Call &Use) {
  if (!Use.Callee || !Use.Callee->IsLibrary || !Use.At->has(ir::IsPlace) ||
      !Types.tensorType(*Use.At->Type) || Use.Arguments.empty())
    return nullptr;
  const Argument *Changed = find_if(Use.Arguments, [](const Argument &Given) {
    return Given.Parameter && Given.ByReference &&
           !Given.Parameter->Type->withoutReference().IsConst;
  });
  if (Changed == Use.Arguments.end())
    Changed = Use.Arguments.begin();
  return Changed->ByReference && Types.tensorType(*Changed->Type) ? Changed
                                                                  : nullptr;
}

void runCallback(Machine &Running, const Callable &Callback, const Call &Use) {
  Memory &Mem = Running.Mem;
  for (const ir::Function *Body : bodiesOf(*Callback.Function)) {
    // A generic lambda that was never instantiated is never called.
    if (!Body->Parent ||
        (Body->IsPattern && !Running.Active->Where->Function->IsPattern) ||
        !mayFollow(Running, *Body))
      continue;
    // The library may never call it, so the state goes on from before.
    const State Before = Mem.Now;
    // What it is given is tied to the library's arguments in unknown ways.
    Call Back{Use.At, Body};
    for (const ir::Variable *Each : Body->Parameters)
      Back.Arguments.push_back(
          {.Passed = Mem.fresh(*Each->Type, {.Source = Provenance::Estimate})});
    follow(Running, Back, &Callback);
    const State After = std::exchange(Mem.Now, Before);
    for (const auto &[Target, Last] : After.Contents)
      if (const Value *First = Before.Contents.lookup(Target);
          First && First != Last && After.Reachable)
        Mem.Now.Contents.set(
            Target,
            Mem.afterLoop(First, Last, Mem.Terms.flag(Provenance::Unknown)));
  }
}

/// Whether a call asks an object for a number, and no body says what that is.
/// The standard library's lengths are left out, since few of them are large.
static bool givesCount(const Call &Use) {
  const ir::Function *Callee = Use.Callee;
  const ir::Type &Type = *Use.At->Type;
  if (!Callee || Callee->Body || Type.Is != ir::Type::Kind::Integer ||
      Type.Bits < 32 || Use.Arguments.empty())
    return false;
  if (Callee->IsLibrary)
    return Callee->IsConstMethod && Type.Bits > 32 &&
           !Callee->QualifiedName.starts_with("std::");
  const ir::Type &Asked = *Use.Arguments[0].Type;
  return Asked.isRecord() || (Asked.isPointer() && !Asked.pointee().isChar());
}

/// Whether a getter asks a library's object for a size that callers choose. A
/// class with a number among its template's arguments may have fixed sizes.
static bool mayGiveSide(const TypeContracts &Types, const Call &Use,
                        const Value &Object) {
  const auto *Fields = dyn_cast<Aggregate>(&Object);
  const Node *Written = Use.Arguments[0].Written;
  if (!Use.Callee->IsLibrary || Use.At->Type->Is != ir::Type::Kind::Integer ||
      !Fields || Fields->Rest->Source != Provenance::Input || !Written)
    return false;
  const ir::Type &Held = *Written->ignoreImplicit().Type,
                 &Class = Held.isPointer() ? Held.pointee() : Held;
  return Class.Record && !Types.tensorType(Class) &&
         none_of(Class.Record->ArgumentNames, [](StringRef Each) {
           unsigned Number = 0;
           return to_integer(Each, Number) && Number > 1;
         });
}

const Value *unseenResult(ModelContext &Ctx, const Call &Use, bool IsLibrary) {
  Memory &Mem = Ctx.Running.Mem;
  const ir::Type &Type = *Use.At->Type;
  // What a library reports, such as a status or an element type, can be
  // anything whatever the sizes are. What it says of two tensors may be about
  // their sizes.
  const bool IsFree = IsLibrary && (Type.isBool() || Type.isEnum()) &&
                      count_if(Use.Arguments, [&](const Argument &Given) {
                        return Mem.Types.tensorType(*Given.Type);
                      }) < 2;
  const auto Fresh = [&] {
    const Value *New = Mem.fresh(
        Type, {.Source = IsFree ? Provenance::Input : Provenance::Unknown},
        Use.At);
    if (givesCount(Use))
      Mem.Owner.describe(cast<Int>(New)->Number.atom()).Is =
          SymbolInfo::Role::Returned;
    return New;
  };
  const Value *Result = nullptr;
  if (Use.Callee && Use.Callee->IsConstMethod && Use.HasObject &&
      Use.Arguments.size() == 1 && Type.isScalar()) {
    const Value *Object = Ctx.Running.valueOf(Use.Arguments[0]);
    const Value *&Earlier = Ctx.Getters[{Use.Callee, Object}];
    if (!Earlier || Object == Mem.unknown()) {
      Earlier = Fresh();
      if (mayGiveSide(Mem.Types, Use, *Object))
        append_range(Ctx.Running.Trace.Measures,
                     cast<Int>(Earlier)->Number->Mentions);
    }
    Result = Earlier;
  } else {
    Result = Fresh();
  }
  return Use.At->has(ir::IsPlace) ? Mem.allocate({}, Result) : Result;
}

/// A function that takes or returns data is there to work, not to check sizes.
static bool handlesData(const TypeContracts &Types, const Call &Use) {
  const ir::Type &Result = *Use.At->Type;
  if (Result.isPointer() || Types.tensorType(Result) ||
      (Result.Record && Types.tensorType(*Result.Record->FirstArgument)))
    return true;
  return any_of(Use.Arguments, [&](const Argument &Given) {
    const ir::Type &Pointee = Given.Type->pointee();
    return Given.Type->isPointer() && !Pointee.isChar() &&
           !Types.tensorType(Pointee) &&
           (!Pointee.isRecord() ||
            (Pointee.Record->IsLibrary && Pointee.Record->IsComplete));
  });
}

/// Whether its result is tested, and is no size.
static bool decidesBranch(const kb::Contracts &Contracts, const Node &Use,
                          const Frame *Where) {
  // A getter's answer is about one property of its object, whatever is done
  // with it.
  if (Use.Type->isPointer() ||
      (Use.isMethodCall() && Use.arguments().empty() && !Use.Type->isBool()))
    return false;
  const Node *At = &Use;
  for (; At && Where && At->has(ir::IsTestedByCaller); Where = Where->Caller)
    At = Where->Call;
  return At && At->has(ir::IsTested) &&
         !isNeverCheckingName(Contracts, calleeName(Use));
}

static bool holdsStrides(const Value *Any, symbolic::Algebra &Terms) {
  bool Found = false;
  forEachPart(Any, Terms.truth(true), [&](const Value *Part, Condition) {
    const auto *Number = dyn_cast<Int>(Part);
    const auto *List = dyn_cast<Aggregate>(Part);
    Found |= (Number && (Number->Traits & Int::Stride)) ||
             (List && List->Rest->Gives == Origin::Kind::Strides);
  });
  return Found;
}

namespace {
/// Which of its arguments a call plausibly checks.
enum class Checks { None, AllButNumbers, All };
} // namespace

static Checks checksOf(ModelContext &Ctx, const Call &Use, bool IsLibrary) {
  Machine &Running = Ctx.Running;
  const bool CallsBack = any_of(Use.Arguments, [&](const Argument &Given) {
    return Given.Type->isRecord() && isa<Callable>(Running.valueOf(Given));
  });
  if (IsLibrary)
    return CallsBack ? Checks::AllButNumbers : Checks::None;
  if (Ctx.Libraries.isCheckingName(calleeName(*Use.At)))
    return Checks::All;
  if (!decidesBranch(Ctx.Libraries.Contracts, *Use.At, Running.Active->Where))
    return Checks::None;
  return handlesData(Running.Mem.Types, Use) ? Checks::AllButNumbers
                                             : Checks::All;
}

static bool mayHoldSize(const Value &Passed, const ir::Type &Type) {
  if (const auto *Number = dyn_cast<Int>(&Passed))
    return !Number->Number.constant() && !Type.isEnum() && !Type.isBool();
  const ir::Class *Record =
      Type.isPointer() ? Type.pointee().Record : Type.Record;
  return isa<domain::TensorValue>(Passed) || (Record && !Record->IsLibrary);
}

/// As "if (k < m) fatal()" and "need(k >= m)" do.
static bool mayEnforceTest(const Call &Use) {
  const ir::Node *Around = Use.At->Parent;
  if (Around && Around->is(ir::Opcode::Block))
    Around = Around->Parent;
  return Use.At->Type->Is == ir::Type::Kind::Void &&
         ((Around && Around->is(ir::Opcode::If)) ||
          any_of(Use.Arguments, [](const Argument &Given) {
            return Given.Written &&
                   (Given.Type->isBool() ||
                    ir::isComparison(
                        Given.Written->ignoreConversions().Computes));
          }));
}

/// A count may also come back through a parameter.
static void markReturned(Machine &Running, const Argument &Given) {
  const ir::Type &Type =
      Given.ByReference ? *Given.Type : Given.Type->pointee();
  const auto *Address = dyn_cast<Pointer>(Given.Passed);
  if (!Address || !Address->Target || Address->Offset ||
      Type.Is != ir::Type::Kind::Integer || Type.IsConst || Type.Bits < 32 ||
      !Given.Parameter || Given.Parameter->Type->pointee().IsConst)
    return;
  if (const auto *Count = dyn_cast<Int>(Running.Mem.load(Address, Type)))
    if (const symbolic::Atom *Symbol = Count->Number.atom();
        Symbol && Symbol->isSymbol() && Symbol->Source == Provenance::Unknown) {
      SymbolInfo &Info = Running.Mem.Owner.describe(Symbol);
      Info.Is = SymbolInfo::Role::Returned;
      Info.Variable = Address->Route.empty() ? Address->Target->Declaration
                                             : Address->Route.back().Field;
    }
}

/// A project's reader is told where to put a number, as a "void *", and how
/// many bytes that has.
static void fillIfRead(Machine &Running, const Call &Use,
                       const Argument &Given) {
  const ir::Type &Into =
      Given.Written ? Given.Written->ignoreConversions().Type->pointee()
                    : ir::NoType;
  const auto *Address = dyn_cast<Pointer>(Given.Passed);
  if (!Address || !Address->Target || Address->Offset || !Into.isInteger() ||
      !Given.Type->pointee().isVoid() || isReadOnly(Given) ||
      none_of(Use.Arguments, [&](const Argument &Other) {
        const auto *Bytes = dyn_cast<Int>(Other.Passed);
        return Bytes && (Bytes->Traits & Int::SizeOf) &&
               Bytes->Number.is(Into.Bytes);
      }))
    return;
  const ir::Variable *Named = Address->Route.empty()
                                  ? Address->Target->Declaration
                                  : Address->Route.back().Field;
  Running.Mem.store(
      Address, Into,
      Running.Mem.fresh(Into, {.Source = Provenance::Input,
                               .Untrusted = true,
                               .Name = Named ? Named->Name : ""}));
}

const Value *callUnseen(ModelContext &Ctx, const Call &Use) {
  Machine &Running = Ctx.Running;
  Recorder &Record = Running.Record;
  // The path ends whatever such a callee does, so its file is not needed.
  const bool IsElsewhere = Use.Callee && Use.Callee->IsExternal &&
                           !Use.Callee->Body && !Running.IsAborting;
  if (IsElsewhere && mayEnforceTest(Use))
    Running.Trace.UnseenCallees.insert(Use.Callee);
  const bool IsLibrary = Use.Callee && Use.Callee->IsLibrary;
  const Checks Checked = checksOf(Ctx, Use, IsLibrary);
  if (!IsLibrary && !Running.isOnDevice())
    useArguments(Ctx, MemoryUse::Kind::Function, Use);
  else if (IsLibrary &&
           !Ctx.Libraries.contractOf(*Use.Callee).does(kb::Effect::UseDense) &&
           !Ctx.Libraries.contractOf(*Use.Callee).does(kb::Effect::CopyRange))
    noteHostRange(Ctx, Use);

  for (const auto [Index, Given] : enumerate(Use.Arguments)) {
    const Value *Passed = Running.valueOf(Given);
    const bool IsObject = Use.HasObject && Index == 0;
    if (const auto *Callback = dyn_cast<Callable>(Passed))
      runCallback(Running, *Callback, Use);
    if (IsElsewhere &&
        (Use.Callee->isConstructor() || mayHoldSize(*Passed, *Given.Type)))
      Running.Trace.UnseenCallees.insert(Use.Callee);
    Record.touch(Passed, Moved);
    if (Given.Type->isPointer() && !isReadOnly(Given))
      Record.touch(Passed, IsLibrary ? Written : Escaped);
    // A variadic argument is most likely printed.
    if (Use.Callee && !Given.Parameter && !IsObject)
      continue;
    if (Checked == Checks::All ||
        (Checked == Checks::AllButNumbers && !isa<Int>(Passed)))
      Running.Mem.markMaybeChecked(Passed, *Use.At);
    if (!IsObject || Use.At->Type->isRecord())
      Record.handOver(Passed, Use.At, /*Escapes=*/true);
    if (!Record.IsMuted && Running.Mem.Now.Reachable && !Running.isOnDevice() &&
        holdsStrides(Passed, Running.Terms))
      Running.Trace.StridesGiven.emplace_back(Record.point(Use.At), Passed);
  }
  if (const Argument *Changed = changedTensor(Running.Mem.Types, Use)) {
    forget(Running, *Changed, *Use.At);
    return Changed->Passed;
  }
  const bool KeepsObject =
      Use.HasObject && Use.Callee && Use.Callee->IsConstMethod;
  for (const Argument &Given : drop_begin(Use.Arguments, KeepsObject)) {
    havocWritable(Running.Mem, Given);
    if (IsElsewhere && !IsLibrary)
      markReturned(Running, Given);
    if (!IsLibrary && !Running.isOnDevice())
      fillIfRead(Running, Use, Given);
  }
  return unseenResult(Ctx, Use, IsLibrary);
}

} // namespace cuda_tidy::models
