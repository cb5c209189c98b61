#include "interp/Calls.h"

#include "interp/Expressions.h"
#include "interp/Following.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuda_tidy::interp {

using Role = ir::Function::Role;

static void addArguments(Machine &Running, Call &To) {
  for (const auto [Index, Each] : enumerate(To.At->arguments())) {
    Argument Given{.Written = Each, .Type = Each->Type};
    if (To.Callee && Index < To.Callee->Parameters.size())
      Given.Parameter = To.Callee->Parameters[Index];
    Given.ByReference =
        Given.Parameter ? Given.Parameter->Type->isReference()
                        : Each->has(ir::IsPlace) && !To.At->Type->IsDependent;
    Given.Passed =
        Given.ByReference ? addressOf(Running, *Each) : valueOf(Running, *Each);
    if (const Scenario &Plan = Running.Trace.Plan; Each == Plan.Changed)
      Given.Passed = Running.Mem.integer(Running.Terms.number(Plan.ChangedTo),
                                         *Each->Type, Each);
    To.Arguments.push_back(Given);
  }
}

/// Runs a body for what the rules can learn from it, and keeps none of its
/// effects. Gives its result, and the state that it left.
static std::pair<const Value *, State> followAside(Machine &Running,
                                                   const Call &Use) {
  State Before = Running.Mem.Now;
  const Value *Result = follow(Running, Use);
  return {Result, std::exchange(Running.Mem.Now, std::move(Before))};
}

/// The first of some results, if all are new buffers of one size; else null.
static const Value *commonAllocation(Memory &Mem,
                                     ArrayRef<const Value *> Results,
                                     const Call &Use) {
  const auto BytesOf = [&](const Value *Result) {
    const auto *Start = dyn_cast<Pointer>(Mem.withoutNull(Result));
    const Buffer *Region = Start ? Start->Region : nullptr;
    return Region && Region->Bytes && Region->Where &&
                   is_contained(Region->Where->calls(), Use.At)
               ? Region->Bytes->Number
               : Term();
  };
  return !Results.empty() && BytesOf(Results[0]) &&
                 all_equal(map_range(Results, BytesOf))
             ? Results[0]
             : nullptr;
}

/// Other files may override it too, so nothing that the known bodies do is
/// kept. But a set-up relies on the objects that none of them changes,
/// and allocators that agree on a size are taken to speak for the rest.
static const Value *performVirtual(Machine &Running, const Call &Use) {
  Memory &Mem = Running.Mem;
  const auto Bodies = Running.Shared.Program.overridersOf(*Use.Callee);
  SmallVector<std::pair<const Value *, const Value *>> Unchanged;
  for (const Argument &Given : Use.Arguments)
    if (!Running.Trace.Plan.SetUp.empty() && !Bodies.empty() &&
        (Given.ByReference ? *Given.Type : Given.Type->pointee()).isRecord())
      forEachAlternative(Given.Passed, Mem.Terms.truth(true),
                         [&](const Value *One, Condition) {
                           Unchanged.emplace_back(One, Mem.load(One));
                         });
  SmallVector<const Value *> Results;
  for (const ir::Function *Each : Bodies) {
    if (!mayFollow(Running, *Each)) {
      Unchanged.clear();
      Results.push_back(Mem.unknown());
      continue;
    }
    auto [Returned, Left] =
        followAside(Running, {Use.At, Each, Use.Arguments, Use.HasObject});
    Results.push_back(Returned);
    const SaveAndRestore After(Mem.Now, std::move(Left));
    erase_if(Unchanged, [&](const auto &Object) {
      return Mem.Now.Reachable && Mem.load(Object.first) != Object.second;
    });
  }
  const Value *Result = Running.Library.callUnseen(Use);
  for (const auto &[Address, Contents] : Unchanged)
    Mem.store(Address, ir::NoType, Contents);
  const Value *Allocated = commonAllocation(Mem, Results, Use);
  return Allocated ? Allocated : Result;
}

/// A virtual getter that nothing is seen to override is taken as it stands.
static bool isOnlyBody(const Machine &Running, const ir::Function &Callee) {
  return !Callee.IsVirtual || (fieldReturnedBy(Callee) &&
                               !Running.Shared.Program.isOverridden(Callee));
}

static const Value *perform(Machine &Running, const Call &Use,
                            const Callable *Closure = nullptr) {
  Memory &Mem = Running.Mem;
  if (!Use.Callee)
    return Running.Library.callUnseen(Use);
  const ir::Function &Callee = *Use.Callee;
  if (Callee.Body && !Callee.isConstructor() &&
      Running.Library.hasUsersContract(Callee) && mayFollow(Running, Callee))
    followAside(Running, Use);
  if (const Value *Result = Running.Library.apply(Callee, Use))
    return Result;

  if (Callee.Acts == Role::Assignment && Use.Arguments.size() == 2 &&
      (!Callee.Body || Callee.IsDefaulted)) {
    const Argument &Object = Use.Arguments[0];
    Running.Record.touch(Object.Passed, Written);
    Mem.store(Object.Passed, *Object.Type, Running.valueOf(Use.Arguments[1]));
    return Object.Passed;
  }
  if (Callee.IsNoReturn) {
    Mem.Now.Reachable = false;
    return Mem.unknown();
  }
  if (isOnlyBody(Running, Callee) && mayFollow(Running, Callee))
    return Closure ? follow(Running, Use, Closure)
                   : followOrReuse(Running, Use);
  return performVirtual(Running, Use);
}

/// For arguments that were evaluated before their parameters were known.
static void matchParameters(Machine &Running, Call &Use) {
  for (auto [Given, Parameter] : zip(Use.Arguments, Use.Callee->Parameters)) {
    const bool ByReference = Parameter->Type->isReference();
    if (ByReference != Given.ByReference)
      Given.Passed = ByReference ? Running.temporary(Given.Passed)
                                 : Running.valueOf(Given);
    Given.ByReference = ByReference;
    Given.Parameter = Parameter;
  }
}

const Value *
forEachCallee(Machine &Running, const Value *Target,
              function_ref<const Value *(const Callable *)> Perform) {
  const auto *Both = dyn_cast_or_null<Choice>(Target);
  if (!Both)
    return Perform(dyn_cast_or_null<Callable>(Target));
  const auto Side = [&](const Value *Chosen) {
    return Running.Mem.Now.Reachable ? forEachCallee(Running, Chosen, Perform)
                                     : Running.Mem.unknown();
  };
  return Running.either(
      Both->Test, [&] { return Side(Both->Then); },
      [&] { return Side(Both->Else); });
}

const Value *invoke(Machine &Running, const Value *Target,
                    const Call &Written) {
  return forEachCallee(Running, Target, [&](const Callable *Chosen) {
    Call Use = Written;
    Use.Callee =
        Chosen && !Chosen->Function->IsPattern ? Chosen->Function : nullptr;
    if (!Use.Callee)
      return Running.Library.callUnseen(Use);
    matchParameters(Running, Use);
    return perform(Running, Use, Chosen);
  });
}

static LaunchShape evaluateShape(Machine &Running, const Node *Launch) {
  if (!Launch || Launch->Operands.empty())
    return {};
  return {valueOf(Running, Launch->operand(0)),
          valueOf(Running, Launch->operand(1)),
          valueOf(Running, Launch->operand(2)), Launch->operand(0).Type};
}

const Value *evaluateCall(Machine &Running, const Node &Expression) {
  Call Use{&Expression, cast_or_null<ir::Function>(Expression.Named)};
  const Value *Target =
      Expression.target() ? valueOf(Running, *Expression.target()) : nullptr;
  if (const auto *Only = dyn_cast_or_null<Callable>(Target))
    Use.Callee = Only->Function;
  if (const Node *Object = Expression.object()) {
    const bool Arrow = Object->Type->isPointer();
    Use.HasObject = true;
    Use.Arguments.push_back(
        {Object,
         Arrow ? valueOf(Running, *Object) : addressOf(Running, *Object),
         Arrow ? &Object->Type->pointee() : Object->Type, true});
  }
  const LaunchShape Shape = evaluateShape(Running, Expression.launch());
  addArguments(Running, Use);
  if (!Running.Mem.Now.Reachable)
    return Running.Mem.unknown();

  if (Expression.launch())
    return forEachCallee(Running, Target, [&](const Callable *Chosen) {
      if (Target)
        Use.Callee = Chosen ? Chosen->Function : nullptr;
      Running.Library.launch(Use, Shape);
      return Running.Mem.unknown();
    });
  if (Target)
    return invoke(Running, Target, Use);
  if (Use.HasObject && Use.Callee->isLambda())
    return perform(Running, Use,
                   dyn_cast<Callable>(Running.valueOf(Use.Arguments[0])));
  // A lambda that has become a function pointer is still that lambda.
  if (Use.Callee->Acts == Role::LambdaConversion)
    return Running.valueOf(Use.Arguments[0]);
  return perform(Running, Use);
}

const Value *construct(Machine &Running, Call Use, const ir::Type &Type) {
  Memory &Mem = Running.Mem;
  matchParameters(Running, Use);
  if (!mayFollow(Running, *Use.Callee)) {
    const Value *Result = Running.Library.callUnseen(Use);
    return Use.At->is(Opcode::Construct) ? Result : Mem.unknown(Type);
  }
  // The lists of a temporary are copied when they are read, which would lose
  // what the constructor stores in them.
  const Pointer *Self =
      Mem.allocate({Object::Lifetime::Local}, Mem.unknown(Type));
  Use.HasObject = true;
  Use.Arguments.insert(Use.Arguments.begin(), {Use.At, Self, &Type, true});
  follow(Running, Use);
  const Value *Built = Mem.load(Self, Type);
  Mem.release(Self->Target);
  return Built;
}

const Value *evaluateConstruction(Machine &Running, const Node &Expression) {
  const ir::Function &Constructor = *Expression.directCallee();
  Call Use{&Expression, &Constructor};
  addArguments(Running, Use);
  if (!Running.Mem.Now.Reachable)
    return Running.Mem.unknown();
  if (!Constructor.Body || Running.Library.hasContract(Constructor))
    return perform(Running, Use);
  return construct(Running, std::move(Use), *Expression.Type);
}

} // namespace cuda_tidy::interp
