// Runs statements other than loops.

#include "analysis/Interpreter.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy::analysis {

Interpreter::Interpreter(const Unit &Shared, Run &Seen)
    : Shared(Shared), Seen(Seen), Owner(Shared.Owner), Terms(Owner.Terms),
      Mem(Shared.Context, Shared.Libraries, Owner, Seen) {}

Run Interpreter::run(const Unit &Shared, const FunctionDecl &Root) {
  Run Seen{.Root = &Root, .Geometry = Shared.Owner.make(Tensors(Shared.Owner))};
  Interpreter Self(Shared, Seen);
  Launch Unseen;
  if (Root.hasAttr<CUDAGlobalAttr>() || Root.hasAttr<CUDADeviceAttr>())
    Self.Launched = &Unseen;

  Call Made{.Callee = &Root};
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Root);
      Method && Method->isImplicitObjectMemberFunction()) {
    const Knowledge Known =
        isa<CXXConstructorDecl>(Root) ? Knowledge::Lost : Knowledge::Input;
    Made.HasObject = true;
    Made.Arguments.push_back(
        {.Passed = Self.Mem.fresh(
             Method->getThisType(),
             {.Known = Known, .Private = true, .Name = "this"})});
  }
  for (const ParmVarDecl *Parameter : Root.parameters())
    Made.Arguments.push_back(
        {.Passed = Self.Mem.fresh(
             Parameter->getType(),
             {.Known = Knowledge::Input, .Name = Parameter->getName()})});
  Self.follow(Root, Made);
  return Seen;
}

void Interpreter::assume(Condition Fact) {
  if (const std::optional<bool> Holds = Mem.Now.Known.decides(Fact))
    Mem.Now.Reachable &= *Holds;
  else
    Mem.Now.Known = Mem.Now.Known.assuming(Fact, Owner);
}

/// Goes on where Taken holds, and returns the state where it does not.
State Interpreter::branch(Condition Taken) {
  const std::optional<bool> Holds = Mem.Now.Known.decides(Taken);
  if (Holds == true)
    return {.Reachable = false};
  State Other = Mem.Now;
  if (Holds) {
    Mem.Now.Reachable = false;
  } else {
    Other.Known = Other.Known.assuming(!Taken, Owner);
    Mem.Now.Known = Mem.Now.Known.assuming(Taken, Owner);
  }
  return Other;
}

void Interpreter::leave(std::vector<State> *To) {
  if (To && Mem.Now.Reachable)
    To->push_back(Mem.Now);
  Mem.Now.Reachable = false;
}

/// Latest first, so that each join meets the other side of one test.
void Interpreter::joinAll(std::vector<State> &States) {
  for (State &Each : llvm::reverse(States))
    Mem.join(std::move(Each));
  States.clear();
}

Condition Interpreter::test(const Expr *Expression) {
  return Expression ? truth(valueOf(Expression)) : Terms.truth(true);
}

void Interpreter::bind(const ValueDecl &Variable, const Value *Initial) {
  if (!Variable.getType()->isReferenceType()) {
    const Pointer *Address =
        Mem.allocate({Object::Lifetime::Local, &Variable}, Initial);
    Active->Locals.push_back(Address->Target);
    Initial = Address;
  }
  Active->Addresses[&Variable] = Initial;
  Active->InScope.push_back(&Variable);
}

void Interpreter::declare(const VarDecl &Variable) {
  if (!Variable.hasLocalStorage())
    return;
  const QualType Type = Variable.getType();
  const Expr *Initialiser = Variable.getInit();
  if (const VariableArrayType *Array =
          Shared.Context.getAsVariableArrayType(Type))
    noteSize(SizeUse::Kind::Small, valueOf(Array->getSizeExpr()),
             *Array->getSizeExpr());
  if (!Initialiser)
    bind(Variable, Type->isScalarType() ? Mem.unknown() : Mem.lost(Type));
  else if (Type->isReferenceType())
    bind(Variable, addressOf(Initialiser));
  else
    bind(Variable, held(valueOf(Initialiser), &Variable, Initialiser));
}

void Interpreter::noteErasedAssert(const Stmt &Statement) {
  if (Shared.Asserts.empty() || !Statement.getBeginLoc().isMacroID())
    return;
  const auto Found =
      Shared.Asserts.find(Shared.Context.getSourceManager().getExpansionLoc(
          Statement.getBeginLoc()));
  if (Found == Shared.Asserts.end())
    return;
  for (const ValueDecl *Variable : Active->InScope)
    if (llvm::is_contained(Found->second, Variable->getIdentifier()))
      vet(Active->Addresses.lookup(Variable), Statement);
  const auto *Method = dyn_cast<CXXMethodDecl>(Active->Where->Function);
  if (Active->This && Method &&
      llvm::any_of(Found->second, [&](const IdentifierInfo *Name) {
        return !Method->getParent()->lookup(Name).empty();
      }))
    vet(Active->This, Statement);
}

/// Only the destructor of a class that holds a tensor or a reference: it may
/// write back.
void Interpreter::destroy(ArrayRef<const ValueDecl *> Variables) {
  for (const ValueDecl *Each : llvm::reverse(Variables)) {
    const auto *Variable = dyn_cast<VarDecl>(Each);
    const CXXRecordDecl *Class = Each->getType()->getAsCXXRecordDecl();
    if (!Class || !Variable || !Mem.Now.Reachable ||
        isa<ParmVarDecl>(Variable) || !Variable->getInit() ||
        Variable->getParentFunctionOrMethod() != Active->Where->Function ||
        !Class->hasDefinition() || !Class->hasUserDeclaredDestructor() ||
        !Class->getDestructor())
      continue;
    const FunctionDecl *Body = Shared.Libraries.bodyOf(*Class->getDestructor());
    if (Body &&
        llvm::any_of(Class->fields(),
                     [&](const FieldDecl *Field) {
                       return Shared.Libraries.tensorType(Field->getType()) ||
                              Field->getType()->isReferenceType();
                     }) &&
        mayFollow(*Body))
      follow(*Body, {.At = Variable->getInit(),
                     .Callee = Body,
                     .Arguments = {{Variable->getInit(),
                                    Active->Addresses.lookup(Variable),
                                    Variable->getType(), true}},
                     .HasObject = true});
  }
}

void Interpreter::executeScoped(llvm::function_ref<void()> Body) {
  const size_t Objects = Active->Locals.size(), Names = Active->InScope.size();
  Body();
  destroy(ArrayRef(Active->InScope).drop_front(Names));
  Mem.release(ArrayRef(Active->Locals).drop_front(Objects));
  llvm::append_range(Active->EverLocal,
                     llvm::drop_begin(Active->Locals, Objects));
  Active->Locals.truncate(Objects);
  Active->InScope.truncate(Names);
}

void Interpreter::executeIf(const IfStmt &If) {
  execute(If.getInit());
  execute(If.getConditionVariableDeclStmt());
  State Other = branch(If.isConsteval() ? Terms.truth(If.isNegatedConsteval())
                                        : test(If.getCond()));
  execute(If.getThen());
  std::swap(Other, Mem.Now);
  execute(If.getElse());
  Mem.join(std::move(Other));
}

void Interpreter::executeSwitch(const SwitchStmt &Switch) {
  execute(Switch.getInit());
  execute(Switch.getConditionVariableDeclStmt());
  const Term Chosen = intOf(Switch.getCond())->Number;
  SmallVector<const Stmt *> Sequence;
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Switch.getBody()))
    llvm::append_range(Sequence, Block->body());

  llvm::DenseMap<const Stmt *, State> Entries;
  const Stmt *Default = nullptr;
  for (const Stmt *Each : Sequence) {
    Condition Matches = Terms.truth(false);
    for (const auto *Label = dyn_cast<SwitchCase>(Each); Label;
         Label = dyn_cast<SwitchCase>(Label->getSubStmt())) {
      const auto *Case = dyn_cast<CaseStmt>(Label);
      if (!Case)
        Default = Each;
      else if (const Term Low = intOf(Case->getLHS())->Number; Case->getRHS())
        Matches = Matches ||
                  (Chosen >= Low && Chosen <= intOf(Case->getRHS())->Number);
      else
        Matches = Matches || equals(Chosen, Low);
    }
    if (Default != Each && !Matches.isFalse() && Mem.Now.Reachable) {
      State Unmatched = branch(Matches);
      Entries[Each] = std::exchange(Mem.Now, std::move(Unmatched));
    }
  }
  State Unmatched = std::exchange(Mem.Now, {.Reachable = false});
  if (Default)
    Entries[Default] = std::exchange(Unmatched, {.Reachable = false});

  std::vector<State> Breaks;
  const llvm::SaveAndRestore Target(Active->Breaks, &Breaks);
  for (const Stmt *Each : Sequence) {
    if (const auto Entry = Entries.find(Each); Entry != Entries.end())
      Mem.join(std::move(Entry->second));
    execute(Each);
  }
  Mem.join(std::move(Unmatched));
  joinAll(Breaks);
}

void Interpreter::forgetChanges(const Stmt &Within) {
  std::vector<LoopVariable> Unused;
  SmallVector<Condition> Bounds;
  ++Muted;
  for (Change Changed : Shared.Changes.within(Within)) {
    if (Changed.How != Change::Kind::Assign)
      Changed.How = Change::Kind::Other;
    forgetAtHead(Changed, nullptr, Unused, Bounds);
  }
  --Muted;
}

/// A handler starts from anywhere in the block.
void Interpreter::executeTry(const CXXTryStmt &Try) {
  State Thrown = Mem.Now;
  execute(Try.getTryBlock());
  std::swap(Thrown, Mem.Now);
  std::vector<State> Ends{std::move(Thrown)};
  forgetChanges(*Try.getTryBlock());
  Thrown = Mem.Now;
  for (unsigned Index = 0; Index < Try.getNumHandlers(); ++Index) {
    Mem.Now = Thrown;
    const CXXCatchStmt &Handler = *Try.getHandler(Index);
    executeScoped([&] {
      if (const VarDecl *Caught = Handler.getExceptionDecl())
        bind(*Caught, Mem.lost(Caught->getType()));
      execute(Handler.getHandlerBlock());
    });
    leave(&Ends);
  }
  joinAll(Ends);
}

void Interpreter::executeReturn(const ReturnStmt &Return) {
  const FunctionDecl *Function = Active->Where->Function;
  const Value *Result = Mem.unknown();
  if (const Expr *Returned = Return.getRetValue()) {
    Result = Function->getReturnType()->isReferenceType()
                 ? addressOf(Returned)
                 : held(valueOf(Returned), Function, Returned);
    handOver(Result, Returned, /*Escapes=*/false);
  }
  destroy(Active->InScope);
  if (Mem.Now.Reachable)
    Active->Returns.emplace_back(Mem.Now, Result);
  Mem.Now.Reachable = false;
}

void Interpreter::executeSimple(const Stmt &Statement) {
  const size_t Earlier = Active->Temporaries.size();
  if (const auto *Declarations = dyn_cast<DeclStmt>(&Statement)) {
    for (const Decl *Each : Declarations->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        declare(*Variable);
  } else if (const auto *Return = dyn_cast<ReturnStmt>(&Statement)) {
    executeReturn(*Return);
  } else if (const auto *Assembly = dyn_cast<AsmStmt>(&Statement)) {
    for (const Expr *Input : Assembly->inputs())
      touch(valueOf(Input), Escaped);
    for (const Expr *Output : Assembly->outputs())
      Mem.store(evaluate(Output), Output->getType(),
                Mem.lost(Output->getType()));
  } else if (const auto *Expression = dyn_cast<Expr>(&Statement)) {
    noteErasedAssert(Statement);
    evaluate(Expression);
  }
  Mem.release(ArrayRef(Active->Temporaries).drop_front(Earlier));
  if (isa<ReturnStmt>(Statement))
    llvm::append_range(Active->EverLocal,
                       llvm::drop_begin(Active->Temporaries, Earlier));
  Active->Temporaries.truncate(Earlier);
}

void Interpreter::execute(const Stmt *Statement) {
  if (const auto *Label = dyn_cast_or_null<LabelStmt>(Statement)) {
    for (auto &[Target, From] : llvm::reverse(Active->Gotos))
      if (Target == Label->getDecl())
        Mem.join(std::exchange(From, {.Reachable = false}));
    // A jump back makes a loop of the rest of the block.
    if (const Stmt *Block = Shared.Code.parentOf(Label);
        Block && Mem.Now.Reachable && Shared.Code.isJumpedBackTo(*Label))
      for (const Stmt *Each : llvm::make_range(
               llvm::find(Block->children(), Label), Block->child_end()))
        if (Each)
          forgetChanges(*Each);
    return execute(Label->getSubStmt());
  }
  if (!Statement || !Mem.Now.Reachable)
    return;
  const llvm::SaveAndRestore Deeper(Nesting, Nesting + 1);
  if (Nesting > MaxNesting || Steps > 2 * MaxSteps) {
    Seen.Truncated = Seen.Unfinished = true;
    Mem.Now.Reachable = false;
    return;
  }

  switch (Statement->getStmtClass()) {
  case Stmt::CompoundStmtClass:
    return executeScoped([&] {
      for (const Stmt *Each : Statement->children())
        execute(Each);
    });
  case Stmt::IfStmtClass:
    return executeScoped([&] { executeIf(*cast<IfStmt>(Statement)); });
  case Stmt::SwitchStmtClass:
    return executeScoped([&] { executeSwitch(*cast<SwitchStmt>(Statement)); });
  case Stmt::ForStmtClass:
    return executeScoped([&] {
      const auto &For = *cast<ForStmt>(Statement);
      execute(For.getInit());
      executeLoop(For, For.getCond(), For.getBody(), For.getInc());
    });
  case Stmt::WhileStmtClass: {
    const auto &While = *cast<WhileStmt>(Statement);
    return executeLoop(While, While.getCond(), While.getBody(), nullptr);
  }
  case Stmt::DoStmtClass: {
    const auto &Do = *cast<DoStmt>(Statement);
    return executeLoop(Do, Do.getCond(), Do.getBody(), nullptr);
  }
  case Stmt::CXXForRangeStmtClass:
    return executeScoped(
        [&] { executeRangeLoop(*cast<CXXForRangeStmt>(Statement)); });
  case Stmt::CaseStmtClass:
  case Stmt::DefaultStmtClass:
    return execute(cast<SwitchCase>(Statement)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return execute(cast<AttributedStmt>(Statement)->getSubStmt());
  case Stmt::CXXTryStmtClass:
    return executeTry(*cast<CXXTryStmt>(Statement));
  case Stmt::CapturedStmtClass:
    return execute(cast<CapturedStmt>(Statement)->getCapturedStmt());
  case Stmt::BreakStmtClass:
    return leave(Active->Breaks);
  case Stmt::ContinueStmtClass:
    return leave(Active->Continues);
  case Stmt::GotoStmtClass:
    Active->Gotos.emplace_back(cast<GotoStmt>(Statement)->getLabel(), Mem.Now);
    return leave(nullptr);
  default:
    if (isa<Expr, DeclStmt, ReturnStmt, AsmStmt>(Statement))
      return executeSimple(*Statement);
    // OpenMP directives, for one.
    for (const Stmt *Each : Statement->children())
      execute(Each);
  }
}

} // namespace cuda_tidy::analysis
