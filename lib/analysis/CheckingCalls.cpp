#include "analysis/CheckingCalls.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::analysis {

std::string calleeName(const Expr &Call) {
  if (const auto *Built = dyn_cast<CXXConstructExpr>(&Call))
    return Built->getConstructor()->getParent()->getNameAsString();
  const auto *Made = dyn_cast<CallExpr>(&Call);
  if (!Made)
    return "";
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Made);
  const Expr *Callee =
      (Operator && Operator->getOperator() == OO_Call ? Made->getArg(0)
                                                      : Made->getCallee())
          ->IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Callee))
    return Name->getNameInfo().getAsString();
  if (const auto *Member = dyn_cast<MemberExpr>(Callee))
    return Member->getMemberNameInfo().getAsString();
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee))
    return Overloads->getName().getAsString();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee))
    return Member->getMember().getAsString();
  if (const auto *Name = dyn_cast<DependentScopeDeclRefExpr>(Callee))
    return Name->getDeclName().getAsString();
  return "";
}

bool isCheckingName(const kb::Contracts &Known, StringRef Name) {
  const std::string Snake = llvm::convertToSnakeFromCamelCase(Name);
  return Known.CheckingNames.contains(Name) ||
         llvm::any_of(llvm::split(Snake, '_'), [&](StringRef Word) {
           return Known.CheckingNames.contains(Word.rtrim("0123456789"));
         });
}

namespace {

class BranchSearch {
public:
  BranchSearch(const Program &Code, const kb::Contracts &Known,
               const Frame &Where)
      : Code(Code), Known(Known), AST(Where.Function->getASTContext()) {}

  bool reachesTest(const Expr &Value, const Frame *Where) {
    if (!Visited.insert(&Value).second)
      return false;
    if (const auto *Variable =
            dyn_cast_or_null<VarDecl>(Code.initialisedBy(&Value)))
      return isTestedStatus(*Variable, Where);
    const Stmt *User = Code.parentOf(&Value);
    if (!User)
      return false;
    if (conditionOf(*User))
      return conditionOf(*User) == &Value;
    if (isa<ReturnStmt>(User))
      return Where && Where->Call && reachesTest(*Where->Call, Where->Caller);
    if (const auto *Op = dyn_cast<BinaryOperator>(User);
        Op && Op->isAssignmentOp()) {
      const auto *Name = dyn_cast<DeclRefExpr>(Op->getLHS());
      const auto *Variable =
          dyn_cast_or_null<VarDecl>(Name ? Name->getDecl() : nullptr);
      return Op->getRHS() == &Value &&
             (reachesTest(*Op, Where) ||
              (Variable && isTestedStatus(*Variable, Where)));
    }
    if (isa<CallExpr>(User) &&
        isCheckingName(Known, calleeName(*cast<Expr>(User))))
      return true;
    return keepsOutcome(*User, Value) && reachesTest(*cast<Expr>(User), Where);
  }

private:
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
  bool keepsOutcome(const Stmt &User, const Expr &Value) const {
    if (const auto *Op = dyn_cast<BinaryOperator>(&User)) {
      const Expr &Other =
          *(Op->getLHS() == &Value ? Op->getRHS() : Op->getLHS());
      return Op->isLogicalOp() ||
             (Op->isComparisonOp() && !Other.isValueDependent() &&
              Other.isEvaluatable(AST));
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
  bool isTestedStatus(const VarDecl &Variable, const Frame *Where) {
    const QualType Type = Variable.getType().getNonReferenceType();
    const bool IsNumber = Type->isArithmeticType() && !Type->isBooleanType() &&
                          !Type->isEnumeralType();
    SmallVector<const Stmt *, 2> Tests;
    for (const Expr *Use : Code.usesOf(Variable)) {
      const Stmt *Statement = Use;
      while (isa_and_nonnull<Expr>(Statement))
        Statement = Code.parentOf(Statement);
      if (Code.isAssigned(*Use))
        continue;
      if (reachesTest(*Use, Where))
        Tests.push_back(
            isa_and_nonnull<IfStmt, SwitchStmt>(Statement) ? Statement : Use);
      else if (IsNumber && !isa_and_nonnull<ReturnStmt>(Statement) &&
               llvm::none_of(Tests, [&](const Stmt *Test) {
                 return Code.encloses(Test, Use);
               }))
        return false;
    }
    return !Tests.empty();
  }

  const Program &Code;
  const kb::Contracts &Known;
  const ASTContext &AST;
  llvm::SmallPtrSet<const Expr *, 16> Visited;
};

} // namespace

bool decidesBranch(const Program &Code, const kb::Contracts &Known,
                   const Expr &Call, const Frame &Where) {
  // A getter's answer is about one property of its object, whatever is done
  // with it.
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  const std::string Name = llvm::convertToSnakeFromCamelCase(calleeName(Call));
  if (Known.NeverCheckingNames.contains(
          StringRef(Name).ltrim('_').split('_').first) ||
      Call.getType()->isPointerType() ||
      (Method && Method->getNumArgs() == 0 && !Call.getType()->isBooleanType()))
    return false;
  return BranchSearch(Code, Known, Where).reachesTest(Call, &Where);
}

} // namespace cuda_tidy::analysis
