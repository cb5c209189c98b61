// Calls that are neither followed nor covered by a contract.

#include "analysis/CheckingCalls.h"
#include "analysis/Interpreter.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace cuda_tidy::analysis {

void Interpreter::vet(const Value *Any, const Stmt &Checker) {
  Path &Known = Mem.Now.Known;
  const auto Visit = [&](const Value *Part, Condition) {
    // What may already have wrapped is beyond checking.
    if (const auto *Number = dyn_cast<Int>(Part);
        Number && !(Number->Traits & (Int::NarrowProduct | Int::Narrowing)))
      for (const symbolic::Atom *Symbol : Number->Number->Mentions)
        Known = Known.vetting(Symbol, Checker, Owner);
    if (const auto *Parts = dyn_cast<Aggregate>(Part)) {
      const Origin &Rest = *Parts->Rest;
      if (Rest.Known == Knowledge::Input || Rest.Gives == Origin::Kind::Strides)
        Known =
            Known.vetting(Rest.Of ? static_cast<const void *>(Rest.Of) : &Rest,
                          Checker, Owner);
    }
    if (const auto *Held = dyn_cast<TensorValue>(Part))
      Known = Known.vetting(Held->Layout, Checker, Owner);
  };
  const Condition Always = Terms.truth(true);
  forEachPart(Any, Always, [&](const Value *Part, Condition) {
    Visit(Part, Always);
    const auto *Address = dyn_cast<Pointer>(Part);
    if (!Address)
      return;
    const Value *Pointee = Mem.surroundings(*Address);
    // A variable that is a pointer stands for what it points to.
    if (const auto *Inner = dyn_cast<Pointer>(Pointee))
      Pointee = Mem.surroundings(*Inner);
    forEachPart(Pointee, Always, Visit);
  });
}

void Interpreter::forgetWritable(const Argument &Given) {
  QualType Type = Given.Type;
  if (!Given.ByReference)
    Type = Type->isPointerType() ? Type->getPointeeType() : QualType();
  else if (Given.Parameter)
    Type = Given.Parameter->getType().getNonReferenceType();
  if (Type.isNull() || Type.isConstQualified() ||
      Shared.Libraries.tensorType(Type))
    return;
  forEachAlternative(Given.Passed, Terms.truth(true),
                     [&](const Value *One, auto) {
                       const auto *Address = dyn_cast<Pointer>(One);
                       if (!Address || !Address->Target)
                         return;
                       if (!Address->Offset || Given.ByReference)
                         Mem.store(Address, Type, Mem.unknown());
                       else if (isa<Aggregate>(Mem.surroundings(*Address)))
                         Mem.storeElements(*Address, Mem.aggregate({}));
                     });
}

void Interpreter::runCallback(const Callable &Callback, const Call &Made) {
  SmallVector<const FunctionDecl *, 1> Bodies{Callback.Function};
  if (const FunctionTemplateDecl *Generic =
          Callback.Function->getDescribedFunctionTemplate())
    Bodies.assign(Generic->spec_begin(), Generic->spec_end());
  for (const FunctionDecl *Each : Bodies) {
    const FunctionDecl *Body = Shared.Libraries.bodyOf(*Each);
    if (!Body || !isa<CXXMethodDecl>(Body) || !mayFollow(*Body))
      continue;
    // The library may never call it, so nothing that it does is kept.
    const State Before = Mem.Now;
    // What it is given is tied to the library's arguments in ways that are not
    // known.
    Call Back{.At = Made.At, .Callee = Body};
    for (const ParmVarDecl *Parameter : Body->parameters())
      Back.Arguments.push_back(
          {.Passed = Mem.fresh(Parameter->getType(),
                               {.Known = Knowledge::Estimate})});
    follow(*Body, Back, &Callback);
    const State After = std::exchange(Mem.Now, Before);
    for (const auto &[Target, Last] : After.Contents)
      if (const Value *First = Before.Contents.lookup(Target);
          First && First != Last && After.Reachable)
        Mem.Now.Contents.set(
            Target, Mem.afterLoop(First, Last, Terms.flag(Knowledge::Lost)));
  }
}

const Value *Interpreter::opaqueResult(const Call &Made, bool IsLibrary) {
  const QualType Type = Made.At->getType();
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  const bool IsGetter = Method && Method->isConst() && Made.HasObject &&
                        Made.Arguments.size() == 1;
  // What a library reports, such as a status or an element type, can be
  // anything whatever the sizes are.
  const bool Relates =
      llvm::count_if(Made.Arguments, [&](const Argument &Given) {
        return Shared.Libraries.tensorType(Given.Type);
      }) > 1;
  const bool Free = IsLibrary && !Relates &&
                    (Type->isBooleanType() || Type->isEnumeralType());
  const auto Fresh = [&] {
    return Mem.fresh(Type, {.Known = Free ? Knowledge::Input : Knowledge::Lost},
                     Made.At);
  };
  const Value *Result = nullptr;
  if (IsGetter && Type->isScalarType()) {
    const std::pair<const void *, const void *> Asked{
        Method, valueOf(Made.Arguments[0])};
    Result = Getters.lookup(Asked);
    if (!Result || Asked.second == Mem.unknown())
      Getters[Asked] = Result = Fresh();
  } else {
    Result = Fresh();
  }
  return Made.At->isGLValue() ? Mem.allocate({}, Result) : Result;
}

/// A function that takes or returns data is there to work, not to check sizes.
static bool takesData(const Argument &Given, Library &Libraries) {
  if (!Given.Type->isPointerType())
    return false;
  const QualType Pointee = Given.Type->getPointeeType();
  return !Pointee->isCharType() && !Libraries.tensorType(Pointee) &&
         (!Pointee->isRecordType() ||
          (Libraries.contains(*Pointee->getAsRecordDecl()) &&
           !Pointee->isIncompleteType()));
}

/// A tensor, or a tuple or list that begins with one.
static bool holdsTensor(QualType Type, Library &Libraries) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Type->getAsRecordDecl());
  if (Libraries.tensorType(Type) || !Instance ||
      Instance->getTemplateArgs().size() == 0)
    return Libraries.tensorType(Type);
  TemplateArgument First = Instance->getTemplateArgs()[0];
  if (First.getKind() == TemplateArgument::Pack && First.pack_size() > 0)
    First = *First.pack_begin();
  return First.getKind() == TemplateArgument::Type &&
         Libraries.tensorType(First.getAsType());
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

const Value *Interpreter::callOpaque(const Call &Made) {
  const bool IsLibrary = Made.Callee && Shared.Libraries.contains(*Made.Callee);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
  const bool Works = Made.At->getType()->isPointerType() ||
                     holdsTensor(Made.At->getType(), Shared.Libraries) ||
                     llvm::any_of(Made.Arguments, [&](const Argument &Given) {
                       return takesData(Given, Shared.Libraries);
                     });
  const bool CallsBack =
      llvm::any_of(Made.Arguments, [&](const Argument &Given) {
        return Given.Type->isRecordType() && isa<Callable>(valueOf(Given));
      });
  const kb::Contracts &Contracts = Shared.Libraries.Known;
  const bool NameChecks =
      !IsLibrary && isCheckingName(Contracts, calleeName(*Made.At));
  const bool IsTested = !IsLibrary && decidesBranch(Shared.Code, Contracts,
                                                    *Made.At, *Active->Where);
  if (!IsLibrary && !Active->Where->OnDevice)
    useArguments(MemoryUse::Kind::Function, Made);

  for (const auto [Index, Given] : llvm::enumerate(Made.Arguments)) {
    const Value *Passed = valueOf(Given);
    const bool IsObject = Made.HasObject && Index == 0;
    const bool Variadic = Made.Callee && !Given.Parameter && !IsObject;
    if (const auto *Callback = dyn_cast<Callable>(Passed))
      runCallback(*Callback, Made);
    const bool Writable = Given.Type->isPointerType() &&
                          !Given.Type->getPointeeType().isConstQualified();
    touch(Passed, Moved);
    if (Writable)
      touch(Passed, IsLibrary ? Written : Escaped);
    if (Variadic)
      continue;
    if (IsLibrary ? CallsBack && !isa<Int>(Passed)
                  : NameChecks || (IsTested && !(Works && isa<Int>(Passed))))
      vet(Passed, *Made.At);
    if (!IsObject || Made.At->getType()->isRecordType())
      handOver(Passed, Made.At, /*Escapes=*/true);
    if (!Muted && Mem.Now.Reachable && !Active->Where->OnDevice &&
        holdsStrides(Passed, Terms))
      Seen.StridesGiven.emplace_back(moment(Made.At), Passed);
  }
  for (const auto [Index, Given] : llvm::enumerate(Made.Arguments))
    if (!(Made.HasObject && Index == 0 && Method && Method->isConst()))
      forgetWritable(Given);
  return opaqueResult(Made, IsLibrary);
}

} // namespace cuda_tidy::analysis
