#include "analysis/Changes.h"

#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace cuda_tidy::analysis {

using Kind = Change::Kind;

const VarDecl *variableOf(const Expr *Expression) {
  const auto *Name =
      Expression ? dyn_cast<DeclRefExpr>(Expression->IgnoreParenImpCasts())
                 : nullptr;
  return Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
}

const ValueDecl *holderOf(const Expr *Place) {
  Place = Place->IgnoreParenImpCasts();
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Place))
    return holderOf(Subscript->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(Place))
    return Member->getMemberDecl();
  return variableOf(Place);
}

static Kind kindOf(BinaryOperatorKind Op) {
  switch (Op) {
  case BO_AddAssign:
    return Kind::Up;
  case BO_SubAssign:
    return Kind::Down;
  case BO_MulAssign:
    return Kind::Scale;
  case BO_Assign:
    return Kind::Assign;
  default:
    return Kind::Other;
  }
}

bool ChangeFinder::mayWriteArguments(const FunctionDecl &Function) {
  const Library::Contract Known = Libraries.contractOf(Function);
  if (Known.Routine)
    return false;
  if (Known.Function) {
    using kb::Effect;
    return llvm::is_contained({Effect::Assign, Effect::Swap, Effect::Forget,
                               Effect::Resize, Effect::Append, Effect::Allocate,
                               Effect::Read, Effect::Scan, Effect::Copy,
                               Effect::CheckedAdd, Effect::CheckedMultiply,
                               Effect::HardwareCount},
                              Known.Function->Does);
  }
  const FunctionDecl *Body = Libraries.bodyOf(Function);
  if (!Body)
    return true;
  if (const auto [Slot, IsNew] = Writers.try_emplace(Body, true); !IsNew)
    return Slot->second;
  std::vector<Change> Inside;
  collect(*Body->getBody(), Inside);
  return Writers[Body] = llvm::any_of(Inside, [](const Change &Each) {
           const QualType Type = Each.Target->getType();
           const VarDecl *Variable = variableOf(Each.Target);
           if (Each.ThroughPointer)
             return true;
           return !Type->isRealFloatingType() &&
                  !(Variable && Variable->hasLocalStorage() &&
                    !Variable->getType()->isReferenceType());
         });
}

void ChangeFinder::collectCall(const CallExpr &Call,
                               std::vector<Change> &Into) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  if (isa<CUDAKernelCallExpr>(Call) || (Callee && !mayWriteArguments(*Callee)))
    return;
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Operator && Operator->isAssignmentOp() && Operator->getNumArgs() == 2) {
    const BinaryOperatorKind Op =
        BinaryOperator::getOverloadedOpcode(Operator->getOperator());
    Into.push_back({Call.getArg(0), kindOf(Op), false, Call.getArg(1)});
    return;
  }
  SmallVector<const Expr *> Arguments(Call.arguments());
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call))
    Arguments.push_back(Method->getImplicitObjectArgument());
  const FunctionDecl *Body =
      Callee && !Operator ? Libraries.bodyOf(*Callee) : nullptr;
  for (const auto [Index, Each] : llvm::enumerate(Arguments)) {
    const QualType Type = Each ? Each->getType() : QualType();
    // A forwarding reference binds a number that it only passes on.
    if (Type.isNull() ||
        (Type->isIntegerType() && Body && Index < Body->getNumParams() &&
         !Code.mayChange(*Body->getParamDecl(Index))))
      continue;
    if (Each->isLValue() && !Type.isConstQualified() &&
        !Each->isTypeDependent())
      Into.push_back({Each, Kind::Other});
    else if (Type->isPointerType() &&
             !Type->getPointeeType().isConstQualified())
      Into.push_back({Each, Kind::Other, /*ThroughPointer=*/true});
  }
}

void ChangeFinder::collect(const Stmt &Root, std::vector<Change> &Into) {
  SmallVector<const Stmt *> Open{&Root};
  while (!Open.empty()) {
    const Stmt *Node = Open.pop_back_val();
    if (!Node)
      continue;
    llvm::append_range(Open, Node->children());
    if (const auto *Binary = dyn_cast<BinaryOperator>(Node)) {
      if (Binary->isAssignmentOp())
        Into.push_back({Binary->getLHS(), kindOf(Binary->getOpcode()), false,
                        Binary->getRHS()});
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(Node)) {
      if (Unary->isIncrementDecrementOp())
        Into.push_back({Unary->getSubExpr(),
                        Unary->isIncrementOp() ? Kind::Up : Kind::Down});
    } else if (const auto *Call = dyn_cast<CallExpr>(Node)) {
      collectCall(*Call, Into);
    }
  }
}

const std::vector<Change> &ChangeFinder::within(const Stmt &Loop) {
  const auto [Slot, IsNew] = Loops.try_emplace(&Loop);
  std::vector<Change> &Merged = Slot->second;
  if (!IsNew)
    return Merged;
  std::vector<Change> All;
  const auto *For = dyn_cast<ForStmt>(&Loop);
  for (const Stmt *Child : Loop.children())
    if (Child && (!For || Child != For->getInit()))
      collect(*Child, All);

  llvm::DenseMap<const VarDecl *, size_t> Position;
  for (const Change &Each : All) {
    const VarDecl *Variable =
        Each.ThroughPointer ? nullptr : variableOf(Each.Target);
    const auto [Known, IsFirst] = Position.try_emplace(Variable, Merged.size());
    if (!Variable || IsFirst) {
      Merged.push_back(Each);
      continue;
    }
    Change &Earlier = Merged[Known->second];
    Earlier.Step = nullptr;
    if (Earlier.How != Each.How)
      Earlier.How = Kind::Assign;
  }
  return Merged;
}

} // namespace cuda_tidy::analysis
