#include "fix/size/Syntax.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::fix {

QualType heldType(const ValueDecl &Holder) {
  const auto *Function = dyn_cast<FunctionDecl>(&Holder);
  return Function ? Function->getReturnType()
                  : Holder.getASTContext().getBaseElementType(Holder.getType());
}

bool isNarrow(QualType Type, const ASTContext &AST) {
  return !Type->isDependentType() && Type->isIntegerType() &&
         !Type->isBooleanType() && !Type->isEnumeralType() &&
         AST.getIntWidth(Type) <= 32;
}

std::optional<CallParts> CallParts::of(const Stmt &Node) {
  if (const auto *Built = dyn_cast<CXXConstructExpr>(&Node))
    return CallParts{Built->getConstructor(),
                     {Built->getArgs(), Built->getNumArgs()}};
  const auto *Call = dyn_cast<CallExpr>(&Node);
  if (!Call)
    return std::nullopt;
  const FunctionDecl *Callee = Call->getDirectCallee();
  return CallParts{Callee,
                   ArrayRef(Call->getArgs(), Call->getNumArgs())
                       .drop_front(isa<CXXOperatorCallExpr>(Call) &&
                                   isa_and_nonnull<CXXMethodDecl>(Callee))};
}

bool isOverloaded(const FunctionDecl &Function) {
  const DeclContext *Scope = Function.getDeclContext()->getRedeclContext();
  return llvm::count_if(Scope->lookup(Function.getDeclName()),
                        [&](const NamedDecl *Each) {
                          const FunctionDecl *Other =
                              Each->getUnderlyingDecl()->getAsFunction();
                          const auto *Constructor =
                              dyn_cast_or_null<CXXConstructorDecl>(Other);
                          return Other && !Other->isImplicit() &&
                                 !(Constructor &&
                                   (Constructor->isCopyOrMoveConstructor() ||
                                    Constructor->getNumParams() !=
                                        Function.getNumParams()));
                        }) > 1;
}

BinaryOperatorKind operationOf(const BinaryOperator &Op) {
  return Op.isCompoundAssignmentOp()
             ? BinaryOperator::getOpForCompoundAssignment(Op.getOpcode())
             : Op.getOpcode();
}

std::optional<kb::Effect> effectOf(const FixContext &Ctx,
                                   const FunctionDecl *Callee) {
  const kb::Function *Contract = Ctx.contractOf(Callee).Function;
  return Contract ? std::optional(Contract->Does) : std::nullopt;
}

bool containsRisk(const FixContext &Ctx, const Stmt *Node) {
  const auto *Op = dyn_cast_or_null<BinaryOperator>(Node);
  return Node && (Ctx.isRisky(Op) ||
                  ((Op ? Op->isAdditiveOp() || Op->getOpcode() == BO_Mul
                       : isa<ParenExpr, ImplicitCastExpr>(Node)) &&
                   llvm::any_of(Node->children(), [&](const Stmt *Child) {
                     return containsRisk(Ctx, Child);
                   })));
}

std::optional<Integer> constantOf(const Expr &Value, const ASTContext &AST) {
  Expr::EvalResult Result;
  if (Value.isValueDependent() || Value.isTypeDependent() ||
      !Value.EvaluateAsInt(Result, AST) ||
      Result.Val.getInt().getBitWidth() > 64)
    return std::nullopt;
  const llvm::APSInt &Number = Result.Val.getInt();
  return Number.isSigned() ? Integer(Number.getSExtValue())
                           : Integer(Number.getZExtValue());
}

} // namespace cuda_tidy::fix
