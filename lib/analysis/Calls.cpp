// Finds the target of a call, and follows it into the user's code.

#include "analysis/CheckingCalls.h"
#include "analysis/Effects.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy::analysis {

const Value *Interpreter::valueOf(const Argument &Given) {
  return Given.ByReference ? Mem.load(Given.Passed, Given.Type, Given.Written)
                           : Given.Passed;
}

void Interpreter::addArguments(Call &To, ArrayRef<const Expr *> Written) {
  for (const auto [Index, Each] : llvm::enumerate(Written)) {
    Argument Given{.Written = Each, .Type = Each->getType()};
    if (To.Callee && Index < To.Callee->getNumParams())
      Given.Parameter = To.Callee->getParamDecl(Index);
    Given.ByReference = Given.Parameter
                            ? Given.Parameter->getType()->isReferenceType()
                            : Each->isGLValue() && !To.At->isTypeDependent();
    Given.Passed = Given.ByReference ? addressOf(Each) : valueOf(Each);
    To.Arguments.push_back(Given);
  }
}

/// In a template that was never instantiated, the one function that a name
/// could mean; or the first, if contracts say the same of all.
static const FunctionDecl *guessCallee(const Expr &Callee, Library &Libraries) {
  const auto *Overloads = dyn_cast<OverloadExpr>(Callee.IgnoreParenImpCasts());
  if (!Overloads || Overloads->getNumDecls() == 0)
    return nullptr;
  const FunctionDecl *First =
      (*Overloads->decls_begin())->getUnderlyingDecl()->getAsFunction();
  return First && (Overloads->getNumDecls() == 1 ||
                   Libraries.contractOf(*First).Function)
             ? First
             : nullptr;
}

const Value *Interpreter::evaluateCall(const CallExpr &Expression) {
  const Expr *Callee = Expression.getCallee()->IgnoreParenImpCasts();
  const FunctionDecl *Direct = Expression.getDirectCallee();
  ArrayRef<const Expr *> Written(Expression.getArgs(), Expression.getNumArgs());
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Expression);
  if (Operator && !Direct && Written.size() == 2 &&
      Operator->isInfixBinaryOp()) {
    const Value *Result = evaluateBinary(
        Expression,
        BinaryOperator::getOverloadedOpcode(Operator->getOperator()),
        Written[0], Written[1]);
    return Expression.isGLValue() ? temporary(Result) : Result;
  }
  if (Direct && Direct->isConstexpr() && Written.empty() &&
      Shared.Libraries.contains(*Direct) && !isa<CXXMemberCallExpr>(Expression))
    if (const Value *Constant = evaluateConstant(Expression))
      return Constant;
  if (Expression.isUnevaluatedBuiltinCall(Shared.Context))
    return lostResult(Expression);

  Call Made{.At = &Expression,
            .Callee = Direct ? Direct : guessCallee(*Callee, Shared.Libraries)};
  const Value *Target = nullptr;
  if (!Made.Callee && !isa<OverloadExpr>(Callee)) {
    Target = valueOf(Expression.getCallee());
    if (const auto *Known = dyn_cast<Callable>(Target))
      Made.Callee = Known->Function;
  }
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  const Expr *Object = nullptr;
  if (Operator && Method) {
    if (Method->isImplicitObjectMemberFunction())
      Object = Written[0];
    if (!Method->isExplicitObjectMemberFunction())
      Written = Written.drop_front();
  } else if (Method && Method->isImplicitObjectMemberFunction()) {
    if (const auto *Member = dyn_cast<MemberExpr>(Callee))
      Object = Member->getBase();
    else if (const auto *Unresolved = dyn_cast<UnresolvedMemberExpr>(Callee);
             Unresolved && !Unresolved->isImplicitAccess())
      Object = Unresolved->getBase();
    else if (!Target)
      Made.Callee = nullptr;
  }
  if (Object) {
    const bool Arrow = Object->getType()->isPointerType();
    Made.HasObject = true;
    Made.Arguments.push_back(
        {Object, Arrow ? valueOf(Object) : addressOf(Object),
         Arrow ? Object->getType()->getPointeeType() : Object->getType(),
         true});
  }

  const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(&Expression);
  LaunchShape Shape;
  if (const CallExpr *Config = Kernel ? Kernel->getConfig() : nullptr) {
    // Where device code may launch, as in any lambda, two pointers come first.
    const auto Given = ArrayRef(Config->getArgs(), Config->getNumArgs())
                           .drop_while([](const Expr *Each) {
                             return Each->getType()->isPointerType();
                           });
    if (Given.size() > 2)
      Shape = {valueOf(Given[0]), valueOf(Given[1]), valueOf(Given[2]),
               Given[0]->getType()};
  }
  addArguments(Made, Written);
  if (!Mem.Now.Reachable)
    return Mem.unknown();
  if (Kernel)
    return forEachCallee(Target, [&](const Callable *Known) {
      if (Target)
        Made.Callee = Known ? Known->Function : nullptr;
      launch(Made, Shape);
      return Mem.unknown();
    });
  if (Target)
    return invoke(Target, Made);
  if (Object && isLambdaCallOperator(Method))
    return perform(Made, dyn_cast<Callable>(valueOf(Made.Arguments[0])));
  // A lambda that has become a function pointer is still that lambda.
  if (isa_and_nonnull<CXXConversionDecl>(Method) && Object &&
      Method->getParent()->isLambda())
    return valueOf(Made.Arguments[0]);
  return perform(Made);
}

const Value *Interpreter::forEachCallee(
    const Value *Target,
    llvm::function_ref<const Value *(const Callable *)> Perform) {
  const auto *Both = dyn_cast_or_null<Choice>(Target);
  if (!Both)
    return Perform(dyn_cast_or_null<Callable>(Target));
  const auto Side = [&](const Value *Chosen) {
    return Mem.Now.Reachable ? forEachCallee(Chosen, Perform) : Mem.unknown();
  };
  State Other = branch(Both->Test);
  const Value *Then = Side(Both->Then);
  std::swap(Other, Mem.Now);
  const Value *Else = Side(Both->Else);
  return Mem.choose(Mem.join(std::move(Other)), Then, Else);
}

const Value *Interpreter::invoke(const Value *Target, const Call &Written) {
  return forEachCallee(Target, [&](const Callable *Known) {
    Call Made = Written;
    Made.Callee = Known && !Known->Function->isDependentContext()
                      ? Known->Function
                      : nullptr;
    if (!Made.Callee)
      return callOpaque(Made);
    // The arguments were evaluated before the parameters were known.
    for (auto [Given, Parameter] :
         llvm::zip(Made.Arguments, Made.Callee->parameters())) {
      const bool ByReference = Parameter->getType()->isReferenceType();
      if (ByReference != Given.ByReference)
        Given.Passed = ByReference ? temporary(Given.Passed) : valueOf(Given);
      Given.ByReference = ByReference;
      Given.Parameter = Parameter;
    }
    return perform(Made, Known);
  });
}

bool Interpreter::mayFollow(const FunctionDecl &Definition) {
  for (const Frame *At = Active->Where; At; At = At->Caller)
    if (At->Function == &Definition) {
      Seen.IsRecursive |= !At->Caller;
      return false;
    }
  // A wrapper's call is judged only here, and a check's body is better than a
  // guess, so half as much again is kept for those.
  const bool HasSteps =
      Steps < MaxSteps ||
      (Steps < MaxSteps * 3 / 2 &&
       (Shared.Code.leadsToBlas(Definition) ||
        isCheckingName(Shared.Libraries.Known, Definition.getNameAsString())));
  const bool Affordable = HasSteps && Nesting < MaxNesting / 2 &&
                          (Active->Where->Depth < MaxCallDepth ||
                           isLambdaCallOperator(&Definition));
  Seen.Truncated |= !Affordable;
  return Affordable;
}

/// Template code asks the same table of tile sizes thousands of times.
const Value *Interpreter::followOnce(const FunctionDecl &Definition,
                                     const Call &Made) {
  ConstantCalls::key_type Asked{&Definition, {}};
  for (const Argument &Given : Made.Arguments)
    if (const auto *Number = dyn_cast<Int>(Given.Passed);
        Number && Number->Number.constant() && !Number->Traits)
      Asked.second.push_back(*Number->Number.constant());
  if (!Definition.isConstexpr() || Asked.second.size() != Made.Arguments.size())
    return follow(Definition, Made);
  if (const auto Known = Shared.Constants.find(Asked);
      Known != Shared.Constants.end())
    return Mem.integer(Known->second, Made.At->getType(), Made.At);
  const Value *Result = follow(Definition, Made);
  if (const auto *Number = dyn_cast<Int>(Result);
      Number && Number->Number.constant() && !Number->Traits &&
      Mem.Now.Reachable)
    Shared.Constants[Asked] = Number->Number;
  return Result;
}

const Value *Interpreter::perform(const Call &Made, const Callable *Closure) {
  if (!Made.Callee)
    return callOpaque(Made);
  const Library::Contract Known = Shared.Libraries.contractOf(*Made.Callee);
  if (Known.Routine) {
    callRoutine(*Known.Routine, Made);
    return opaqueResult(Made, /*IsLibrary=*/true);
  }
  if (Known.Function)
    if (const Value *Result = Effects::apply(*this, *Known.Function, Made))
      return Result;

  const auto *Method = dyn_cast<CXXMethodDecl>(Made.Callee);
  const FunctionDecl *Body = Shared.Libraries.bodyOf(*Made.Callee);
  if (Method && Made.Arguments.size() == 2 &&
      (Method->isCopyAssignmentOperator() ||
       Method->isMoveAssignmentOperator()) &&
      (!Body || Body->isDefaulted())) {
    touch(Made.Arguments[0].Passed, Written);
    Mem.store(Made.Arguments[0].Passed, Made.Arguments[0].Type,
              valueOf(Made.Arguments[1]));
    return Made.Arguments[0].Passed;
  }
  if (Made.Callee->isNoReturn()) {
    Mem.Now.Reachable = false;
    return Mem.unknown();
  }
  if (Body && !(Method && Method->isVirtual()) && mayFollow(*Body))
    return Closure ? follow(*Body, Made, Closure) : followOnce(*Body, Made);
  // Other files may override it too, so nothing that these do is kept.
  for (const FunctionDecl *Each : Shared.Code.overridersOf(*Made.Callee))
    if (mayFollow(*Each)) {
      const State Before = Mem.Now;
      follow(*Each, Made);
      Mem.Now = Before;
    }
  return callOpaque(Made);
}

const Value *
Interpreter::evaluateConstruction(const CXXConstructExpr &Expression) {
  const CXXConstructorDecl *Constructor = Expression.getConstructor();
  const FunctionDecl *Body = Shared.Libraries.bodyOf(*Constructor);
  const QualType Type = Expression.getType();
  if (Constructor->isCopyOrMoveConstructor() && (!Body || Body->isDefaulted()))
    return valueOf(Expression.getArg(0));
  if (Type->isArrayType() || Constructor->isTrivial())
    return Expression.requiresZeroInitialization() ? Mem.zero(Type)
                                                   : Mem.lost(Type);
  Call Made{.At = &Expression, .Callee = Constructor};
  addArguments(Made, {Expression.getArgs(), Expression.getNumArgs()});
  if (!Mem.Now.Reachable)
    return Mem.unknown();
  if (!Body || Shared.Libraries.contractOf(*Constructor).Function)
    return perform(Made);
  if (!mayFollow(*Body))
    return callOpaque(Made);

  const Pointer *Self =
      Mem.allocate({Object::Lifetime::Temporary}, Mem.lost(Type));
  Made.HasObject = true;
  Made.Arguments.insert(Made.Arguments.begin(),
                        {&Expression, Self, Type, true});
  follow(*Body, Made);
  const Value *Built = Mem.load(Self, Type);
  Mem.release(Self->Target);
  return Built;
}

void Interpreter::initialiseMembers(const CXXConstructorDecl &Constructor) {
  const QualType Class = Constructor.getFunctionObjectParameterType();
  for (const CXXCtorInitializer *Each : Constructor.inits()) {
    const Expr *Initial = Each->getInit();
    if (const FieldDecl *Field = Each->getMember()) {
      const QualType Type = Field->getType();
      const Value *New = Type->isReferenceType()
                             ? addressOf(Initial)
                             : held(valueOf(Initial), Field, Initial);
      Mem.store(Mem.member(Active->This, Class, {Field, {}, Type}), Type, New);
    } else if (const auto *Base = dyn_cast<Aggregate>(valueOf(Initial))) {
      // A base's fields live among those of the whole object.
      for (const auto &[Part, Holds] : Base->Entries)
        Mem.store(Mem.member(Active->This, Class, Part), Part.Type, Holds);
    }
  }
}

const Value *Interpreter::follow(const FunctionDecl &Definition,
                                 const Call &Made, const Callable *Closure) {
  const Frame *Caller = Active ? Active->Where : nullptr;
  const bool IsLambda = isLambdaCallOperator(&Definition);
  const bool DeviceOnly = Definition.hasAttr<CUDAGlobalAttr>() ||
                          (Definition.hasAttr<CUDADeviceAttr>() &&
                           !Definition.hasAttr<CUDAHostAttr>());
  Activation Callee{
      .Where = Owner.make(Frame{&Definition, Made.At, Caller,
                                Caller ? Caller->Depth + !IsLambda : 0,
                                DeviceOnly || (Caller && Caller->OnDevice)}),
      .Caller = Active};
  Seen.Followed.insert(&Definition);
  if (Closure)
    for (const auto &[Variable, Address] : Closure->Captures) {
      Callee.Addresses[Variable] = Address;
      Callee.InScope.push_back(Variable);
    }
  Callee.This = Closure                       ? Closure->This
                : Made.HasObject && !IsLambda ? Made.Arguments[0].Passed
                                              : nullptr;
  const llvm::SaveAndRestore Entered(Active, &Callee);
  // Arguments belong to the caller's frame, so that is where they are bound.
  const ArrayRef<Argument> Given =
      ArrayRef(Made.Arguments).drop_front(Made.HasObject);
  for (const auto [Index, Parameter] :
       llvm::enumerate(Definition.parameters())) {
    const bool ByReference = Parameter->getType()->isReferenceType();
    if (Index >= Given.size())
      bind(*Parameter, Mem.lost(Parameter->getType()));
    else if (ByReference)
      bind(*Parameter, Given[Index].Passed);
    else
      bind(*Parameter,
           held(Given[Index].Passed, Parameter, Given[Index].Written));
  }
  const llvm::SaveAndRestore Inside(Mem.Where, Callee.Where);
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
    initialiseMembers(*Constructor);
  execute(Definition.getBody());

  const Value *Result = Mem.unknown();
  for (auto &[Leaving, Returned] : llvm::reverse(Callee.Returns))
    Result = Mem.choose(Mem.join(std::move(Leaving)), Returned, Result);
  Mem.release(Callee.EverLocal);
  if (!Caller && Mem.Now.Reachable) {
    noteKeptPointers(Result);
    noteStoredValues();
    Seen.Exit = Mem.Now.Known;
  }
  Mem.release(Callee.Locals);
  Mem.release(Callee.Temporaries);
  return Result;
}

} // namespace cuda_tidy::analysis
