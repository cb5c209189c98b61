#include "lower/TestedResults.h"

#include "kb/CheckingNames.h"
#include "lower/Calls.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace cuda_tidy::lower {

static const Expr *conditionOf(const Stmt &User) {
  if (const auto *If = dyn_cast<IfStmt>(&User))
    return If->getCond();
  if (const auto *Switch = dyn_cast<SwitchStmt>(&User))
    return Switch->getCond();
  if (const auto *Loop = dyn_cast<WhileStmt>(&User))
    return Loop->getCond();
  const auto *Choice = dyn_cast<ConditionalOperator>(&User);
  return Choice ? Choice->getCond() : nullptr;
}

/// Whether an expression still says only how its operand turned out.
bool TestedResults::keepsOutcome(const Stmt &User, const Expr &Value) const {
  if (const auto *Op = dyn_cast<BinaryOperator>(&User)) {
    const Expr &Other = *(Op->getLHS() == &Value ? Op->getRHS() : Op->getLHS());
    return Op->isLogicalOp() ||
           (Op->isComparisonOp() && !Other.isValueDependent() &&
            Other.isEvaluatable(Context));
  }
  if (const auto *Op = dyn_cast<UnaryOperator>(&User))
    return Op->getOpcode() == UO_LNot;
  // Such as "status.ok()", "status != Ok" and __builtin_expect.
  if (const auto *Call = dyn_cast<CallExpr>(&User))
    return Call->getBuiltinCallee() ||
           (Call->getType()->isBooleanType() &&
            (isa<CXXOperatorCallExpr>(Call) || Call->getCallee() == &Value));
  return isa<CastExpr, ParenExpr, FullExpr, MaterializeTemporaryExpr,
             CXXBindTemporaryExpr, CXXRewrittenBinaryOperator>(User) ||
         (isa<MemberExpr>(User) &&
          isa<CXXMethodDecl>(cast<MemberExpr>(User).getMemberDecl()));
}

/// A number that also goes on to other uses is a result, such as a count of
/// blocks. A status is only tested, reported and returned.
bool TestedResults::isTestedStatus(const VarDecl &Variable, bool ReturnCounts) {
  const auto [Answer, IsNew] = Statuses.try_emplace({&Variable, ReturnCounts});
  if (!IsNew)
    return Answer->second;
  const QualType Type = Variable.getType().getNonReferenceType();
  const bool IsNumber = Type->isArithmeticType() && !Type->isBooleanType() &&
                        !Type->isEnumeralType();
  llvm::SmallPtrSet<const Stmt *, 4> Tests;
  const auto IsInTest = [&](const Stmt *Use) {
    while (Use && !Tests.contains(Use))
      Use = Code.parentOf(Use);
    return Use != nullptr;
  };
  for (const Expr *Use : Code.usesOf(Variable)) {
    const Stmt *Statement = Use;
    while (isa_and_nonnull<Expr>(Statement))
      Statement = Code.parentOf(Statement);
    if (Code.isAssigned(*Use))
      continue;
    if (isTested(*Use, ReturnCounts))
      Tests.insert(isa_and_nonnull<IfStmt, SwitchStmt>(Statement) ? Statement
                                                                  : Use);
    else if (IsNumber && !isa_and_nonnull<ReturnStmt>(Statement) &&
             !IsInTest(Use))
      return false;
  }
  return Answer->second = !Tests.empty();
}

bool TestedResults::isTested(const Expr &Value, bool ReturnCounts) {
  if (const auto *Variable =
          dyn_cast_or_null<VarDecl>(Code.initialisedBy(&Value)))
    return isTestedStatus(*Variable, ReturnCounts);
  const Stmt *User = Code.parentOf(&Value);
  if (!User)
    return false;
  if (conditionOf(*User))
    return conditionOf(*User) == &Value;
  if (isa<ReturnStmt>(User))
    return ReturnCounts;
  if (const auto *Op = dyn_cast<BinaryOperator>(User);
      Op && Op->isAssignmentOp()) {
    const VarDecl *Variable = variableOf(Op->getLHS());
    return Op->getRHS() == &Value &&
           (isTested(*Op, ReturnCounts) ||
            (Variable && isTestedStatus(*Variable, ReturnCounts)));
  }
  if (const auto *Call = dyn_cast<CallExpr>(User)) {
    const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
    const bool CallsObject = Operator && Operator->getOperator() == OO_Call;
    if (isCheckingName(
            Contracts,
            writtenName(CallsObject ? *Call->getArg(0) : *Call->getCallee())))
      return true;
  }
  return keepsOutcome(*User, Value) &&
         isTested(*cast<Expr>(User), ReturnCounts);
}

} // namespace cuda_tidy::lower
