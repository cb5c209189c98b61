// Runs a loop's body once, for any round: its counter gets a range, and what
// else it changes is lost.

#include "analysis/Interpreter.h"
#include "analysis/ListView.h"
#include "symbolic/Valuation.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace cuda_tidy::analysis {

using Role = SymbolInfo::Role;

static bool mentions(const Stmt *Node, const VarDecl *Variable) {
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(Node);
  return Name ? Name->getDecl() == Variable
              : Node && llvm::any_of(Node->children(), [&](const Stmt *Child) {
                  return mentions(Child, Variable);
                });
}

/// The address of a place, found without running anything; null if it does not
/// exist before the loop. For an element it is the address of the whole array.
const Value *Interpreter::placeOf(const Expr *Target, bool &WholeArray) {
  Target = Target->IgnoreParenCasts();
  const auto Pointee = [&](const Expr *Address) -> const Value * {
    Address = Address->IgnoreParenCasts();
    if (isa<CXXThisExpr>(Address))
      return Active->This;
    const Value *Place = placeOf(Address, WholeArray);
    if (!Place || WholeArray || !Address->getType()->isPointerType())
      return Place;
    return Mem.load(Place, Address->getType());
  };
  if (const VarDecl *Variable = variableOf(Target))
    return Variable->hasLocalStorage() &&
                   !llvm::is_contained(Active->InScope, Variable)
               ? nullptr
               : variableAddress(*Variable);
  if (const auto *Member = dyn_cast<MemberExpr>(Target)) {
    const Value *Base = Member->isArrow()
                            ? Pointee(Member->getBase())
                            : placeOf(Member->getBase(), WholeArray);
    if (!Base || WholeArray)
      return Base;
    const QualType Type = Member->getBase()->getType();
    return Mem.member(Base, Member->isArrow() ? Type->getPointeeType() : Type,
                      {Member->getMemberDecl(),
                       {},
                       Member->getType(),
                       Member->getMemberDecl()});
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(Target);
      Unary && Unary->getOpcode() == UO_Deref)
    return Pointee(Unary->getSubExpr());
  const Value *Array = nullptr;
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Target))
    Array = Pointee(Subscript->getBase());
  else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Target);
           Operator && Operator->getOperator() == OO_Subscript &&
           Shared.Libraries.contains(
               Operator->getCalleeDecl()
                   ? Operator->getCalleeDecl()->getLocation()
                   : SourceLocation()))
    Array = placeOf(Operator->getArg(0), WholeArray);
  WholeArray = true;
  return Array;
}

void Interpreter::forgetAtHead(const Change &Changed, const Expr *Test,
                               std::vector<LoopVariable> &Variables,
                               SmallVectorImpl<Condition> &Facts) {
  using Kind = Change::Kind;
  const Expr *Target = Changed.Target->IgnoreParenCasts();
  bool Indirect = Changed.ThroughPointer, WholeArray = false;
  if (const auto *Unary = dyn_cast<UnaryOperator>(Target);
      Indirect && Unary && Unary->getOpcode() == UO_AddrOf) {
    Target = Unary->getSubExpr();
    Indirect = false;
  }
  const QualType Type = Target->getType();
  const Value *Address =
      isa<CXXThisExpr>(Target) ? Active->This : placeOf(Target, WholeArray);
  if (!Address)
    return;
  if (Indirect && !WholeArray && !isa<CXXThisExpr>(Target) &&
      Type->isPointerType())
    Address = Mem.load(Address, Type);
  if (Indirect || WholeArray) {
    forEachAlternative(Address, Terms.truth(true), [&](const Value *One, auto) {
      const auto *Array = dyn_cast<Pointer>(One);
      const Value *Before = Array ? Mem.surroundings(*Array) : nullptr;
      const auto *Parts = dyn_cast_or_null<Aggregate>(Before);
      if (!Parts)
        return;
      if (WholeArray)
        Mem.storeElements(*Array, Mem.blur(Parts));
      else
        Mem.storeSurroundings(*Array, Mem.blur(Parts));
    });
    return;
  }

  const Value *Before = Mem.load(Address, Type);
  const auto *Start = dyn_cast<Int>(Before);
  const VarDecl *Variable = variableOf(Target);
  const bool Steps = Changed.How == Kind::Up || Changed.How == Kind::Down;
  const bool Counts = Steps && Variable && mentions(Test, Variable);
  const bool Gathers = Changed.How == Kind::Up || Changed.How == Kind::Scale;
  if (!Start || !Type->isIntegerType() ||
      !(Counts || Gathers || Type->isBooleanType())) {
    const bool Rebound =
        Changed.How == Kind::Assign && Shared.Libraries.tensorType(Type);
    const Value *Lost = Rebound ? Mem.lost(Type) : Mem.blur(Before);
    if (const auto *Head = dyn_cast<Int>(Lost);
        Head && Start && !Active->Where->OnDevice)
      Variables.push_back({LoopVariable::Kind::Lost, Address, Type,
                           Head->Number, Start->Number});
    return Mem.store(Address, Type, Lost);
  }

  using Is = LoopVariable::Kind;
  const Is Sort = Counts ? Is::Counter : Gathers ? Is::Gathered : Is::Flag;
  Int Draft;
  Draft.Made = Counts ? Int::Op::Counter : Int::Op::Other;
  Draft.Left = Start;
  // A counter that starts at a product must not imply that the product fits.
  const bool MayWrap = Counts && (Start->Traits & Int::NarrowProduct);
  Draft.Number =
      Owner.symbol(Mem.rangeOf(MayWrap ? QualType() : Type),
                   Sort == Is::Gathered ? Knowledge::Lost : Knowledge::Input,
                   {.Is = Sort == Is::Gathered ? Role::Gathered : Role::Counter,
                    .Variable = Variable,
                    .Read = Target});
  Variables.push_back({Sort, Address, Type, Draft.Number, Start->Number});
  Mem.store(Address, Type, held(Mem.integer(Draft, Type), Variable, nullptr));
  if (!Counts)
    return;
  const Term Gone = Changed.How == Kind::Up ? Draft.Number - Start->Number
                                            : Start->Number - Draft.Number;
  Facts.push_back(Gone >= 0);
  // On the device, which thread has which round is of no interest.
  if (Changed.Step && !Active->Where->OnDevice &&
      !Changed.Step->HasSideEffects(Shared.Context))
    Facts.push_back(equals(Gone % intOf(Changed.Step)->Number, 0));
}

/// Whether a round leaves no more than it found, as when it halves a size.
static bool shrinks(Term Head, Term Last) {
  return Last->Mentions.size() == 1 && Last->Mentions[0] == Head.atom() &&
         llvm::all_of(ArrayRef<Integer>{1, 2, 3, 1000, INT32_MAX},
                      [&](Integer Found) {
                        symbolic::Valuation Trial;
                        Trial.set(Head.atom(), symbolic::Range::of(Found));
                        const symbolic::Range Left = Trial.of(Last);
                        return Left.Low >= 0 && Left.High <= Found;
                      });
}

void Interpreter::keepAfterLoop(const LoopVariable &Variable,
                                const Value *End) {
  const auto *Last = dyn_cast<Int>(End);
  if (!Last || Variable.Is == LoopVariable::Kind::Counter)
    return;
  if (Variable.Is == LoopVariable::Kind::Lost) {
    if (shrinks(Variable.Head, Last->Number))
      Seen.LostBounds.push_back(Variable.Head >= 0 &&
                                Variable.Head <= Variable.Start);
    return;
  }
  if (Variable.Is == LoopVariable::Kind::Gathered) {
    // A few small steps stay small; only unbounded inputs gather to anything.
    constexpr Integer Unbounded = 1 << 30;
    const Term Factor = divideExactly(Last->Number, Variable.Head)
                            .value_or(Last->Number - Variable.Head);
    const auto IsInput = [&](const symbolic::Atom *Symbol) {
      return Symbol != Variable.Head.atom() && Symbol->Known != Knowledge::Lost;
    };
    if (Factor->Bounds.High < Unbounded ||
        !llvm::all_of(Factor->Mentions, IsInput))
      return;
    Terms.reclassify(Variable.Head.atom(), Knowledge::Estimate);
  }
  Mem.store(Variable.Address, Variable.Type, Last);
}

void Interpreter::executeBody(const Stmt *Body) {
  std::vector<State> Continues;
  const llvm::SaveAndRestore Target(Active->Continues, &Continues);
  executeScoped([&] { execute(Body); });
  joinAll(Continues);
}

void Interpreter::summariseLoop(const Stmt &Loop, const Expr *Test,
                                llvm::function_ref<void()> Round) {
  std::vector<LoopVariable> Variables;
  SmallVector<Condition> Facts;
  ++Muted;
  for (const Change &Changed : Shared.Changes.within(Loop))
    forgetAtHead(Changed, Test, Variables, Facts);
  --Muted;
  const State Head = Mem.Now;
  for (Condition Fact : Facts)
    assume(Fact);
  Condition Entered = isa<DoStmt>(Loop) ? Terms.truth(true) : test(Test);
  // "i != n" stops a rising counter as "i < n" does.
  if (Entered->Shape == symbolic::Predicate::Kind::NonZero)
    for (const LoopVariable &Each : Variables)
      for (Term Gap : {Entered->Value, Entered->Value * -1})
        if (Each.Is == LoopVariable::Kind::Counter &&
            !llvm::is_contained((Gap + Each.Head)->Mentions,
                                Each.Head.atom()) &&
            llvm::any_of(Facts, [&](Condition Fact) {
              return Fact->Value &&
                     !llvm::is_contained((Fact->Value - Each.Head)->Mentions,
                                         Each.Head.atom());
            }))
          assume(Gap >= 1);
  assume(Entered);

  std::vector<State> Breaks;
  {
    const llvm::SaveAndRestore Target(Active->Breaks, &Breaks);
    Round();
  }
  joinAll(Breaks);
  SmallVector<const Value *> Ends;
  for (const LoopVariable &Each : Variables)
    Ends.push_back(Mem.load(Each.Address, Each.Type));
  const State End = std::exchange(Mem.Now, Head);
  if (!End.Reachable)
    return;

  // The loop is taken to have run, so that what it checks counts after it.
  Mem.Now.Known = Head.Known.adopting(
      End.Known,
      [&](Condition Fact) {
        const auto Has = [&](Role Is) {
          return llvm::any_of(Fact->Mentions,
                              [&](const symbolic::Atom *Symbol) {
                                return Owner.about(Symbol).Is == Is;
                              });
        };
        return Fact != Entered && (Has(Role::Layout) || !Has(Role::Counter));
      },
      Owner);
  const Condition Ran = Terms.flag(Knowledge::Input);
  for (const auto &[Target, Last] : End.Contents) {
    const Value *First = Head.Contents.lookup(Target);
    if (!First)
      First = Target->Initial;
    if (First && First != Last) {
      const Value *After = Mem.afterLoop(First, Last, Ran);
      Mem.Now.Contents.set(Target, After);
    }
  }
  for (const auto [Each, Last] : llvm::zip(Variables, Ends))
    keepAfterLoop(Each, Last);
}

bool Interpreter::isNearItsEnd(const Expr *Test) {
  const auto *Comparison =
      Test ? dyn_cast<BinaryOperator>(Test->IgnoreParenImpCasts()) : nullptr;
  if (!Comparison || !Comparison->isComparisonOp() ||
      !variableOf(Comparison->getLHS()))
    return false;
  const State Before = Mem.Now;
  ++Muted;
  const Term Counter = intOf(Comparison->getLHS())->Number;
  const std::optional<Integer> Distance =
      Counter.constant()
          ? (intOf(Comparison->getRHS())->Number - Counter).constant()
          : std::nullopt;
  --Muted;
  Mem.Now = Before;
  return Distance && symbolic::magnitude(*Distance) <= MaxUnrolled;
}

void Interpreter::executeLoop(const Stmt &Loop, const Expr *Test,
                              const Stmt *Body, const Expr *Step) {
  std::vector<State> Breaks;
  const llvm::SaveAndRestore Target(Active->Breaks, &Breaks);
  bool Repeats = true;
  if (isa<DoStmt>(Loop) && !Test->isValueDependent() &&
      Test->EvaluateAsBooleanCondition(Repeats, Shared.Context) && !Repeats) {
    executeBody(Body);
    return joinAll(Breaks);
  }
  if (Step && !Active->Where->OnDevice && Unrolling < 2) {
    const llvm::SaveAndRestore Deeper(Unrolling, Unrolling + 1);
    for (unsigned Round = 0; Round <= MaxUnrolled + 1 && Mem.Now.Reachable &&
                             Steps < MaxSteps / 2 && isNearItsEnd(Test);
         ++Round) {
      if (test(Test).isFalse())
        return joinAll(Breaks);
      const unsigned StepsBefore = Steps;
      const size_t Uses = Seen.BlasCalls.size() + Seen.MemoryUses.size();
      executeBody(Body);
      execute(Step);
      if (Steps - StepsBefore > MaxStepsInRound &&
          Uses == Seen.BlasCalls.size() + Seen.MemoryUses.size())
        break;
    }
  }
  if (Mem.Now.Reachable)
    summariseLoop(Loop, Test, [&] {
      executeBody(Body);
      execute(Step);
    });
  joinAll(Breaks);
}

void Interpreter::executeRangeLoop(const CXXForRangeStmt &Loop) {
  execute(Loop.getInit());
  const VarDecl &Variable = *Loop.getLoopVariable();
  const Expr *Range = Loop.getRangeInit();
  const std::optional<ListView> List =
      Range ? ListView::of(Mem, Shared.Libraries, addressOf(Range),
                           Range->getType())
            : std::nullopt;
  const auto Round = [&](Term Index) {
    executeScoped([&] {
      const QualType Type = Variable.getType();
      const Value *Element =
          List ? List->element(Index)
               : temporary(Mem.lost(Type.getNonReferenceType()));
      bind(Variable, Type->isReferenceType()
                         ? Element
                         : held(Mem.load(Element, Type), &Variable, nullptr));
      executeBody(Loop.getBody());
    });
  };

  const Term Length = List ? List->length()->Number : Term();
  if (const std::optional<Integer> Count =
          Length ? Length.constant() : std::nullopt;
      Count && *Count <= MaxUnrolled && Unrolling < 2) {
    std::vector<State> Breaks;
    const llvm::SaveAndRestore Target(Active->Breaks, &Breaks);
    const llvm::SaveAndRestore Deeper(Unrolling, Unrolling + 1);
    for (Integer Index = 0; Index < *Count && Mem.Now.Reachable; ++Index)
      Round(Terms.number(Index));
    return joinAll(Breaks);
  }
  summariseLoop(Loop, nullptr, [&] {
    const Term Index = Owner.symbol({0, Integer(1) << 56}, Knowledge::Input,
                                    {.Is = Role::Counter});
    if (Length)
      assume(Index < Length);
    Round(Index);
  });
}

} // namespace cuda_tidy::analysis
