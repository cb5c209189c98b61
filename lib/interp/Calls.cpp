#include "interp/Calls.h"

#include "interp/Expressions.h"
#include "interp/Following.h"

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
    To.Arguments.push_back(Given);
  }
}

static const Value *perform(Machine &Running, const Call &Use,
                            const Callable *Closure = nullptr) {
  Memory &Mem = Running.Mem;
  if (!Use.Callee)
    return Running.Library.callUnseen(Use);
  const ir::Function &Callee = *Use.Callee;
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
  if (!Callee.IsVirtual && mayFollow(Running, Callee))
    return Closure ? follow(Running, Use, Closure)
                   : followOrReuse(Running, Use);
  // Other files may override it too, so nothing that these do is kept.
  for (const ir::Function *Each : Running.Shared.Program.overridersOf(Callee))
    if (mayFollow(Running, *Each)) {
      const State Before = Mem.Now;
      follow(Running, {Use.At, Each, Use.Arguments, Use.HasObject});
      Mem.Now = Before;
    }
  return Running.Library.callUnseen(Use);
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
    // The arguments were evaluated before the parameters were known.
    for (auto [Given, Parameter] : zip(Use.Arguments, Use.Callee->Parameters)) {
      const bool ByReference = Parameter->Type->isReference();
      if (ByReference != Given.ByReference)
        Given.Passed = ByReference ? Running.temporary(Given.Passed)
                                   : Running.valueOf(Given);
      Given.ByReference = ByReference;
      Given.Parameter = Parameter;
    }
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

const Value *evaluateConstruction(Machine &Running, const Node &Expression) {
  Memory &Mem = Running.Mem;
  const ir::Function &Constructor = *Expression.directCallee();
  Call Use{&Expression, &Constructor};
  addArguments(Running, Use);
  if (!Mem.Now.Reachable)
    return Mem.unknown();
  if (!Constructor.Body || Running.Library.hasContract(Constructor))
    return perform(Running, Use);
  if (!mayFollow(Running, Constructor))
    return Running.Library.callUnseen(Use);

  const ir::Type &Type = *Expression.Type;
  const Pointer *Self =
      Mem.allocate({Object::Lifetime::Temporary}, Mem.unknown(Type));
  Use.HasObject = true;
  Use.Arguments.insert(Use.Arguments.begin(), {&Expression, Self, &Type, true});
  follow(Running, Use);
  const Value *Built = Mem.load(Self, Type);
  Mem.release(Self->Target);
  return Built;
}

} // namespace cuda_tidy::interp
