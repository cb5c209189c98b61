#include "rules/Forwarding.h"

#include "clang/AST/ASTLambda.h"

using namespace clang;

namespace cuda_tidy::rules {

const ParmVarDecl *forwarded(const Expr &Written) {
  const Expr *Bare = Written.IgnoreParenCasts();
  if (const auto *Call = dyn_cast<CallExpr>(Bare);
      Call && Call->getNumArgs() == 1 && Call->getDirectCallee() &&
      Call->getDirectCallee()->isInStdNamespace() && Call->isGLValue())
    Bare = Call->getArg(0);
  return dyn_cast_or_null<ParmVarDecl>(analysis::variableOf(Bare));
}

bool isFromPack(const ParmVarDecl &Parameter) {
  const auto *Function = dyn_cast<FunctionDecl>(Parameter.getDeclContext());
  const FunctionDecl *Pattern =
      Function ? Function->getTemplateInstantiationPattern() : nullptr;
  return Pattern &&
         llvm::any_of(Pattern->parameters(), [&](const ParmVarDecl *Each) {
           return Each->isParameterPack() &&
                  Each->getLocation() == Parameter.getLocation();
         });
}

Spelled argumentBehind(const RuleContext &Ctx, Spelled Inner) {
  const ParmVarDecl *Parameter = forwarded(*Inner.Text);
  const Frame &Callee = *Inner.Where;
  if (!Parameter || !Callee.Call ||
      (isLambdaCallOperator(Callee.Function) &&
       !isa<CXXOperatorCallExpr>(Callee.Call)) ||
      Parameter->getDeclContext() != Callee.Function ||
      (!Parameter->getType()->isReferenceType() &&
       Ctx.Seen.Code.mayChange(*Parameter)))
    return {};
  unsigned Position = Parameter->getFunctionScopeIndex();
  Position += isa<CXXOperatorCallExpr>(Callee.Call) &&
              isa<CXXMethodDecl>(Callee.Function);
  ArrayRef<const Expr *> Given;
  if (const auto *Call = dyn_cast<CallExpr>(Callee.Call))
    Given = {Call->getArgs(), Call->getNumArgs()};
  else if (const auto *Built = dyn_cast<CXXConstructExpr>(Callee.Call))
    Given = {Built->getArgs(), Built->getNumArgs()};
  if (Position >= Given.size() || isa<CXXDefaultArgExpr>(Given[Position]))
    return {};
  return {Given[Position], Callee.Caller};
}

} // namespace cuda_tidy::rules
