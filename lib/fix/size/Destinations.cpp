#include "fix/size/Destinations.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

bool isScramblingFactor(const Expr &Factor, const ASTContext &AST) {
  const std::optional<Integer> Number = constantOf(Factor, AST);
  return Number && symbolic::magnitude(*Number) > threshold::HashFactor &&
         *Number % 2 != 0;
}

bool wasScrambled(const FixContext &Ctx, const Stores &Flow, const Stmt &Value,
                  unsigned Depth) {
  if (const auto *Op = dyn_cast<BinaryOperator>(&Value))
    for (const Expr *Side : {Op->getLHS(), Op->getRHS()})
      if (const Integer Number = constantOf(*Side, Ctx.AST).value_or(0);
          Op->getOpcode() == BO_Xor ||
          (Op->getOpcode() == BO_Mul &&
           Number > threshold::HashFactorOutsideSizes && Number % 2 != 0))
        return true;
  if (const ValueDecl *Holder = isa<DeclRefExpr, CallExpr>(Value)
                                    ? Flow.holderOf(cast<Expr>(Value))
                                    : nullptr)
    return Depth < threshold::VariablesToHash &&
           llvm::any_of(
               Flow.storedIn(*Holder),
               [&](const Expr *Each) {
                 return wasScrambled(Ctx, Flow, *Each, Depth + 1);
               });
  return isa<BinaryOperator, ParenExpr, CastExpr>(Value) &&
         llvm::any_of(Value.children(), [&](const Stmt *Child) {
           return wasScrambled(Ctx, Flow, *Child, Depth);
         });
}

namespace {

class Search {
public:
  Search(const FixContext &Ctx, const Stores &Flow) : Ctx(Ctx), Flow(Flow) {}

  /// What happened to the value on its way.
  enum class Way { Whole, Capped, Bounding };

  void add(const Expr &Value, Way How) {
    if (Visited.insert({&Value, static_cast<unsigned>(How)}).second)
      Open.emplace_back(&Value, How);
  }

  void add(const ValueDecl &Holder, Way How) {
    if (const auto *Field = dyn_cast<FieldDecl>(&Holder);
        Field && isLaunchShape(*Field->getParent()))
      return reachGrid(How);
    const SmallVector<const Expr *> Reads = Flow.readsOf(Holder);
    Found.Other |= Reads.empty() || isa<FieldDecl>(Holder);
    for (const Expr *Each : Reads)
      add(*Each, How);
  }

  Destinations run() {
    while (!Open.empty()) {
      const auto [Value, How] = Open.pop_back_val();
      visit(*Value, How);
    }
    return Found;
  }

private:
  bool isLaunchShape(const RecordDecl &Record) const {
    const auto StoresFields = [&](const FunctionDecl *Constructor) {
      if (Ctx.Libraries.bodyOf(*Constructor))
        return effectOf(Ctx, Constructor) == kb::Effect::Fields;
      // By its name, since a library's constructor that no code calls is not
      // lowered.
      const kb::Function *Contract =
          Ctx.Libraries.Contracts.function(lower::contractName(*Constructor));
      return Contract && Contract->Does == kb::Effect::Fields;
    };
    const auto *Class = dyn_cast<CXXRecordDecl>(&Record);
    return Class && llvm::any_of(Class->ctors(), [&](const FunctionDecl *Each) {
             return Each->getNumParams() == 3 && StoresFields(Each);
           });
  }

  void reachGrid(Way How) {
    if (How != Way::Bounding)
      (How == Way::Capped ? Found.CappedGrid : Found.Grid) = true;
  }

  void visitOperator(const BinaryOperator &Op, const Expr &Value, Way How) {
    const bool IsLeft = Op.getLHS() == &Value;
    const Expr &Other = *(IsLeft ? Op.getRHS() : Op.getLHS());
    const BinaryOperatorKind Kind = operationOf(Op);
    if (Other.getType()->isPointerType()) {
      Found.Extent = true;
    } else if (Op.isComparisonOp()) {
      if (How == Way::Bounding)
        return;
      Found.Compared = true;
      if (const ValueDecl *Bounded =
              Op.isRelationalOp() ? Flow.holderOf(Other) : nullptr)
        add(*Bounded, Way::Bounding);
    } else if (Kind == BO_Xor || Kind == BO_Or ||
               (Kind == BO_Mul && isScramblingFactor(Other, Ctx.AST))) {
      Found.Scrambled |= How != Way::Bounding;
    } else if (Kind == BO_Add || Kind == BO_Sub || Kind == BO_Mul ||
               (Kind == BO_Div && IsLeft)) {
      Found.Summed |=
          How != Way::Bounding && (Kind == BO_Add || Kind == BO_Sub);
      const ValueDecl *Target =
          Op.isAssignmentOp() ? Flow.holderOf(*Op.getLHS()) : nullptr;
      Target ? add(*Target, How) : add(Op, How);
    } else {
      Found.Other |= How != Way::Bounding && !(Kind == BO_Assign && IsLeft);
    }
  }

  void visitCall(const Expr &Call, const CallParts &Parts, Way How) {
    const std::optional<kb::Effect> Does = effectOf(Ctx, Parts.Callee);
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
    using enum kb::Effect;
    if (Does == Min || Does == Clamp)
      add(Call, How == Way::Whole ? Way::Capped : How);
    else if (Does == Max || Does == DivideUp || Does == Identity)
      add(Call, How);
    else if (const auto *Built = dyn_cast<CXXConstructExpr>(&Call);
             Built && isLaunchShape(*Built->getConstructor()->getParent()))
      reachGrid(How);
    else if ((Does && llvm::is_contained({Allocate, Copy, Read, NewList, Resize,
                                          Element, Advance},
                                         *Does)) ||
             Ctx.contractOf(Parts.Callee).Routine ||
             (Operator && Operator->getOperator() == OO_Subscript))
      Found.Extent = true;
    else
      Found.Other |= How != Way::Bounding;
  }

  void visit(const Expr &Value, Way How) {
    if (const ValueDecl *Holder = Flow.receiverOf(Value))
      return add(*Holder, How);
    const auto *Above = dyn_cast_or_null<Expr>(Ctx.Code.parentOf(&Value));
    if (!Above || isa<LambdaExpr>(Above))
      return;
    const auto *Element = dyn_cast<ArraySubscriptExpr>(Above);
    if ((Element && Element->getIdx() == &Value) || isa<CXXNewExpr>(Above))
      Found.Extent = true;
    else if (const auto *Op = dyn_cast<BinaryOperator>(Above))
      visitOperator(*Op, Value, How);
    else if (const std::optional<CallParts> Call = CallParts::of(*Above))
      visitCall(*Above, *Call, How);
    else if (isa<CastExpr, ParenExpr, FullExpr, MaterializeTemporaryExpr,
                 ConditionalOperator, ArraySubscriptExpr, InitListExpr>(
                 Above) &&
             !Above->getType()->isFloatingType() &&
             !Above->getType()->isBooleanType())
      add(*Above, How);
    else
      Found.Other |= How != Way::Bounding;
  }

  const FixContext &Ctx;
  const Stores &Flow;
  Destinations Found;
  SmallVector<std::pair<const Expr *, Way>> Open;
  llvm::DenseSet<std::pair<const Expr *, unsigned>> Visited;
};

} // namespace

Destinations destinationsOf(const FixContext &Ctx, const Stores &Flow,
                            const Expr &Value) {
  Search All(Ctx, Flow);
  if (const auto *Update = dyn_cast<CompoundAssignOperator>(&Value))
    if (const ValueDecl *Target = Flow.holderOf(*Update->getLHS()))
      All.add(*Target, Search::Way::Whole);
  All.add(Value, Search::Way::Whole);
  return All.run();
}

Destinations destinationsOf(const FixContext &Ctx, const Stores &Flow,
                            const ValueDecl &Holder) {
  Search All(Ctx, Flow);
  All.add(Holder, Search::Way::Whole);
  return All.run();
}

} // namespace cuda_tidy::fix
