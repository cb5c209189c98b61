#include "interp/Statements.h"

#include "interp/Demands.h"
#include "interp/Expressions.h"
#include "interp/Following.h"
#include "interp/LoopHead.h"
#include "interp/Loops.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace cuda_tidy::interp {

/// Only the destructor of a class that holds a tensor or a reference is run: it
/// may write back.
static void destroy(Machine &Running,
                    ArrayRef<const ir::Variable *> Variables) {
  const auto MayWriteBack = [&](const ir::Variable *Field) {
    return Running.Mem.Types.tensorType(*Field->Type) ||
           Field->Type->isReference();
  };
  for (const ir::Variable *Each : reverse(Variables))
    if (const ir::Class *Class = Each->Type->Record;
        Class && Class->Destructor && Each->Initialiser &&
        Each->Owner == Running.Active->Where->Function &&
        Running.Mem.Now.Reachable && any_of(Class->Fields, MayWriteBack) &&
        mayFollow(Running, *Class->Destructor))
      follow(Running,
             {Each->Initialiser,
              Class->Destructor,
              {{Each->Initialiser, Running.Active->Addresses.lookup(Each),
                Each->Type, true}},
              /*HasObject=*/true});
}

void executeScoped(Machine &Running, function_ref<void()> Body) {
  Activation &Active = *Running.Active;
  const size_t Objects = Active.Locals.size(), Names = Active.InScope.size();
  Body();
  destroy(Running, ArrayRef(Active.InScope).drop_front(Names));
  Running.Mem.release(ArrayRef(Active.Locals).drop_front(Objects));
  append_range(Active.EverLocal, drop_begin(Active.Locals, Objects));
  Active.Locals.truncate(Objects);
  Active.InScope.truncate(Names);
}

/// What a variable, a field or a function's result gets from an expression.
static const Value *initialValue(Machine &Running,
                                 const ir::Declaration &Holder,
                                 const Node &Initialiser) {
  return Holder.Type->isReference()
             ? addressOf(Running, Initialiser)
             : Running.held(valueOf(Running, Initialiser), &Holder,
                            &Initialiser);
}

static void declare(Machine &Running, const Node &Declaration) {
  const auto &Variable = *cast<ir::Variable>(Declaration.Named);
  if (!Variable.isAutomatic())
    return;
  if (const Node *Length = Declaration.Operands[1])
    Running.Record.noteSize(SizeUse::Kind::Small, valueOf(Running, *Length),
                            *Length);
  if (const Node *Initialiser = Declaration.Operands[0])
    Running.bind(Variable, initialValue(Running, Variable, *Initialiser));
  else
    Running.bind(Variable, Variable.Type->isScalar()
                               ? Running.Mem.unknown()
                               : Running.Mem.unknown(*Variable.Type));
}

static void initialiseMember(Machine &Running, const Node &Init) {
  Memory &Mem = Running.Mem;
  const ir::Type &Class = Running.Active->Where->Function->This->pointee();
  const auto Store = [&](const Key &Part, const Value *New) {
    if (const Value *This = Running.Active->This)
      Mem.store(Mem.member(This, Class, Part), *Part.Type, New);
  };
  if (const auto *Field = cast_or_null<ir::Variable>(Init.Named))
    Store(Key::field(*Field), initialValue(Running, *Field, Init.operand()));
  // A base's fields live among those of the whole object.
  else if (const auto *Base =
               dyn_cast<Aggregate>(valueOf(Running, Init.operand())))
    for (const auto &[Part, Holds] : Base->Entries)
      Store(Part, Holds);
}

static void noteErasedAssert(Machine &Running, const Node &Assert) {
  const Activation &Active = *Running.Active;
  for (const ir::Variable *Variable : Active.InScope)
    if (any_of(Assert.Operands, [&](const Node *Each) {
          return Each->Named->Name == Variable->Name;
        }))
      Running.Mem.markMaybeChecked(Active.Addresses.lookup(Variable), Assert);
  if (Active.This && Assert.Number)
    Running.Mem.markMaybeChecked(Active.This, Assert);
}

/// A set-up leaves out work that only a library's answer asks for, such as
/// loading saved weights. Merged with the usual way, it would hide every size.
/// Once there is a buffer, such work could replace it, and has to count.
static bool isLeftOut(const Machine &Running, const Node &If, Condition Holds) {
  return Running.IsSettingUp && Running.Allocations == 0 && !If.Operands[2] &&
         !Holds->Mentions.empty() &&
         all_of(Holds->Mentions, [&](const symbolic::Atom *Symbol) {
           const SymbolInfo Info = Running.Trace.about(Symbol);
           return Symbol->Source == Provenance::Unknown && !Info.Variable &&
                  Info.Read && If.operand(0).covers(Info.Read->place());
         });
}

static void executeBranch(Machine &Running, const Node *Branch) {
  const SaveAndRestore Doomed(Running.IsAborting,
                              Running.IsAborting || alwaysAborts(Branch));
  execute(Running, Branch);
}

static void executeIf(Machine &Running, const Node &If) {
  const Condition Holds = test(Running, If.Operands[0]);
  if (isLeftOut(Running, If, Holds))
    return Running.Mem.assume(!Holds);
  BranchWatch Watch(Running, If.Operands[0], Holds);
  State Other = Running.Mem.branch(Holds);
  Watch.run(true, [&] { executeBranch(Running, If.Operands[1]); });
  std::swap(Other, Running.Mem.Now);
  Watch.run(false, [&] { executeBranch(Running, If.Operands[2]); });
  Running.Mem.join(std::move(Other));
}

/// Nothing if one of its labels is the default.
static std::optional<Condition> matches(Machine &Running, const Node &Case,
                                        Term Chosen) {
  Condition Any = Running.Terms.truth(false);
  for (size_t At = 1; At < Case.Operands.size(); At += 2) {
    if (!Case.Operands[At])
      return std::nullopt;
    const Term Low = intOf(Running, Case.operand(At))->Number;
    const Node *High = Case.Operands[At + 1];
    Any =
        Any || (High ? Chosen >= Low && Chosen <= intOf(Running, *High)->Number
                     : equals(Chosen, Low));
  }
  return Any;
}

static void executeSwitch(Machine &Running, const Node &Switch) {
  Memory &Mem = Running.Mem;
  const Term Chosen = intOf(Running, Switch.operand(0))->Number;
  const ArrayRef<const Node *> Sequence = Switch.Operands.drop_front();
  DenseMap<const Node *, State> Entries;
  const Node *Default = nullptr;
  for (const Node *Each : Sequence) {
    if (!Each->is(Opcode::Case) || !Mem.Now.Reachable)
      continue;
    if (const std::optional<Condition> Taken = matches(Running, *Each, Chosen);
        !Taken) {
      Default = Each;
    } else if (!Taken->isFalse()) {
      State Unmatched = Mem.branch(*Taken);
      Entries[Each] = std::exchange(Mem.Now, std::move(Unmatched));
    }
  }
  State Unmatched = std::exchange(Mem.Now, {.Reachable = false});
  if (Default)
    Entries[Default] = std::exchange(Unmatched, {.Reachable = false});

  std::vector<State> Breaks;
  const SaveAndRestore Target(Running.Active->Breaks, &Breaks);
  for (const Node *Each : Sequence) {
    if (const auto Entry = Entries.find(Each); Entry != Entries.end())
      Mem.join(std::move(Entry->second));
    execute(Running, Each);
  }
  Mem.join(std::move(Unmatched));
  Running.joinAll(Breaks);
}

/// A handler starts from anywhere in the block.
static void executeTry(Machine &Running, const Node &Try) {
  Memory &Mem = Running.Mem;
  State Thrown = Mem.Now;
  ++Running.Trying;
  execute(Running, Try.Operands[0]);
  --Running.Trying;
  std::swap(Thrown, Mem.Now);
  std::vector<State> Ends{std::move(Thrown)};
  havocChanges(Running, Try.operand(0));
  Thrown = Mem.Now;
  for (const Node *Handler : Try.Operands.drop_front()) {
    Mem.Now = Thrown;
    executeScoped(Running, [&] {
      if (const auto *Caught = cast_or_null<ir::Variable>(Handler->Named))
        Running.bind(*Caught, Mem.unknown(*Caught->Type));
      if (Handler->is(Opcode::Catch))
        execute(Running, Handler->Operands[0]);
    });
    Running.leave(&Ends);
  }
  Running.joinAll(Ends);
}

static void executeReturn(Machine &Running, const Node &Return) {
  Activation &Active = *Running.Active;
  const Value *Result = Running.Mem.unknown();
  if (const Node *Returned = Return.Operands[0]) {
    Result = initialValue(Running, *Active.Where->Function, *Returned);
    Running.Record.handOver(Result, Returned, /*Escapes=*/false,
                            TensorEvent::Exit::AsResult);
  }
  destroy(Running, Active.InScope);
  if (Running.Mem.Now.Reachable)
    Active.Returns.emplace_back(Running.Mem.Now, Result);
  Running.Mem.Now.Reachable = false;
}

static void executeAsm(Machine &Running, const Node &Asm) {
  for (const Node *Input : Asm.Operands.take_front(Asm.Number))
    Running.Record.touch(valueOf(Running, *Input), Escaped);
  for (const Node *Output : Asm.Operands.drop_front(Asm.Number)) {
    const Value *Address = evaluate(Running, *Output);
    Running.Mem.store(Address, *Output->Type,
                      Running.Mem.unknown(*Output->Type));
  }
}

/// One that holds no other, and whose temporaries end with it.
static void executeSimple(Machine &Running, const Node &Statement) {
  Activation &Active = *Running.Active;
  const size_t Earlier = Active.Temporaries.size();
  if (Statement.is(Opcode::Declare))
    declare(Running, Statement);
  else if (Statement.is(Opcode::Return))
    executeReturn(Running, Statement);
  else if (Statement.is(Opcode::Asm))
    executeAsm(Running, Statement);
  else
    evaluate(Running, Statement);
  Running.Mem.release(ArrayRef(Active.Temporaries).drop_front(Earlier));
  if (Statement.is(Opcode::Return))
    append_range(Active.EverLocal, drop_begin(Active.Temporaries, Earlier));
  Active.Temporaries.truncate(Earlier);
}

static void executeLabel(Machine &Running, const Node &Label) {
  Running.joinAll(Running.Active->Gotos[Label.Number]);
  // A jump back makes a loop of the rest of the block.
  if (Label.has(ir::IsLoopHead) && Running.Mem.Now.Reachable)
    for (const ArrayRef<const Node *> Block = Label.Parent->Operands;
         const Node *Each : make_range(find(Block, &Label), Block.end()))
      if (Each)
        havocChanges(Running, *Each);
  execute(Running, Label.Operands[0]);
}

void execute(Machine &Running, const Node *Statement) {
  if (Statement && Statement->is(Opcode::Label))
    return executeLabel(Running, *Statement);
  if (!Statement || !Running.Mem.Now.Reachable)
    return;
  const SaveAndRestore Deeper(Running.Nesting, Running.Nesting + 1);
  if (Running.Nesting > threshold::Nesting ||
      Running.hasSpent(threshold::StepsToEnd)) {
    FunctionTrace &Trace = Running.Trace;
    Trace.Truncated = Trace.MissedSites = Trace.Unfinished = true;
    return Running.leave(nullptr);
  }

  const auto ExecuteAll = [&] {
    for (const Node *Each : Statement->Operands)
      execute(Running, Each);
  };
  switch (Statement->Op) {
  case Opcode::Block:
    return executeScoped(Running, ExecuteAll);
  case Opcode::Sequence:
    return ExecuteAll();
  case Opcode::InitMember:
    return initialiseMember(Running, *Statement);
  case Opcode::If:
    return executeIf(Running, *Statement);
  case Opcode::Switch:
    return executeScoped(Running, [&] { executeSwitch(Running, *Statement); });
  case Opcode::Case:
    return executeBranch(Running, Statement->Operands[0]);
  case Opcode::Loop:
  case Opcode::DoLoop:
  case Opcode::Once:
  case Opcode::RangeLoop:
    return executeLoop(Running, *Statement);
  case Opcode::Try:
    return executeTry(Running, *Statement);
  case Opcode::Break:
    return Running.leave(Running.Active->Breaks);
  case Opcode::Continue:
    return Running.leave(Running.Active->Continues);
  case Opcode::Goto:
    return Running.leave(&Running.Active->Gotos[Statement->Number]);
  case Opcode::ErasedAssert:
    return noteErasedAssert(Running, *Statement);
  default:
    return executeSimple(Running, *Statement);
  }
}

} // namespace cuda_tidy::interp
