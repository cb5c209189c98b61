#include "lower/Calls.h"

#include "lower/Declarations.h"
#include "lower/Expressions.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::lower {

using ir::Opcode;

std::string writtenName(const Expr &Written) {
  const Expr *Bare = Written.IgnoreParenImpCasts();
  if (const auto *Name = dyn_cast<DeclRefExpr>(Bare))
    return Name->getNameInfo().getAsString();
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    return Member->getMemberNameInfo().getAsString();
  if (const auto *Overloads = dyn_cast<OverloadExpr>(Bare))
    return Overloads->getName().getAsString();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Bare))
    return Member->getMember().getAsString();
  if (const auto *Name = dyn_cast<DependentScopeDeclRefExpr>(Bare))
    return Name->getDeclName().getAsString();
  return "";
}

/// In a template that was never instantiated, the one function that a name
/// could mean; or the first, if contracts say the same of all.
static const FunctionDecl *guessCallee(const Expr &Callee,
                                       const LibraryFiles &Libraries) {
  const auto *Overloads = dyn_cast<OverloadExpr>(&Callee);
  if (!Overloads || Overloads->getNumDecls() == 0)
    return nullptr;
  const FunctionDecl *First =
      (*Overloads->decls_begin())->getUnderlyingDecl()->getAsFunction();
  return First && (Overloads->getNumDecls() == 1 ||
                   (!Libraries.bodyOf(*First) &&
                    Libraries.Contracts.function(contractName(*First))))
             ? First
             : nullptr;
}

static const Expr *objectOf(const Expr &Callee) {
  if (const auto *Member = dyn_cast<MemberExpr>(&Callee))
    return Member->getBase();
  const auto *Unresolved = dyn_cast<UnresolvedMemberExpr>(&Callee);
  return Unresolved && !Unresolved->isImplicitAccess() ? Unresolved->getBase()
                                                       : nullptr;
}

static const ir::Node *lowerLaunch(Lowering &To, const CallExpr &Call) {
  const auto *Kernel = dyn_cast<CUDAKernelCallExpr>(&Call);
  if (!Kernel)
    return nullptr;
  SmallVector<const ir::Node *, 3> Shape;
  if (const CallExpr *Config = Kernel->getConfig()) {
    // Where device code may launch, as in any lambda, two pointers come first.
    const auto Given = ArrayRef(Config->getArgs(), Config->getNumArgs())
                           .drop_while([](const Expr *Each) {
                             return Each->getType()->isPointerType();
                           });
    if (Given.size() >= 3)
      for (const Expr *Each : Given)
        Shape.push_back(lowerExpression(To, Each));
  }
  return &To.node(Opcode::Launch, Call, Shape);
}

static ir::Node &finishCall(Lowering &To, Opcode Op, const Expr &Call,
                            const FunctionDecl *Callee,
                            SmallVector<const ir::Node *, 8> Operands,
                            ArrayRef<const Expr *> Arguments) {
  for (const Expr *Each : Arguments)
    Operands.push_back(lowerExpression(To, Each));
  ir::Node &New = To.node(Op, Call, Operands,
                          Callee ? &lowerFunction(To, *Callee) : nullptr);
  if (!New.Type->isVoid() && !(New.Named && New.Named->IsLibrary))
    New.Flags |= To.Results.isTested(Call, false)  ? ir::IsTested
                 : To.Results.isTested(Call, true) ? ir::IsTestedByCaller
                                                   : 0;
  return New;
}

ir::Node &lowerCall(Lowering &To, const CallExpr &Call) {
  const Expr &Named = *Call.getCallee()->IgnoreParenImpCasts();
  const FunctionDecl *Direct = Call.getDirectCallee();
  ArrayRef<const Expr *> Arguments(Call.getArgs(), Call.getNumArgs());
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  if (Operator && !Direct && Operator->isInfixBinaryOp())
    return lowerBinary(
        To, Call, BinaryOperator::getOverloadedOpcode(Operator->getOperator()),
        *Arguments[0], *Arguments[1]);
  // Such as std::numeric_limits<int>::max().
  if (Direct && Direct->isConstexpr() && Arguments.empty() &&
      To.Unit.Libraries.contains(*Direct) && !isa<CXXMemberCallExpr>(Call))
    if (ir::Node *Constant = lowerConstant(To, Call))
      return *Constant;
  if (Call.isUnevaluatedBuiltinCall(To.Context))
    return To.node(Opcode::Opaque, Call);

  const FunctionDecl *Callee =
      Direct ? Direct : guessCallee(Named, To.Unit.Libraries);
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
  const bool NeedsObject = Method && Method->isImplicitObjectMemberFunction();
  const Expr *Object = !NeedsObject ? nullptr
                       : Operator   ? Arguments[0]
                                    : objectOf(Named);
  if (Operator && Method && !Method->isExplicitObjectMemberFunction())
    Arguments = Arguments.drop_front();
  if (NeedsObject && !Object)
    Callee = nullptr;

  ir::Node &New =
      finishCall(To, Opcode::Call, Call, Callee,
                 {Callee ? nullptr : lowerExpression(To, Call.getCallee()),
                  lowerExpression(To, Object), lowerLaunch(To, Call)},
                 Arguments);
  if (const TemplateArgumentList *Given =
          Direct ? Direct->getTemplateSpecializationArgs() : nullptr;
      Given && Given->size() > 0 &&
      Given->get(0).getKind() == TemplateArgument::Integral)
    New.Number = Given->get(0).getAsIntegral().getLimitedValue(INT32_MAX) + 1;
  if (Operator && Operator->isAssignmentOp())
    New.Computes = *operatorOf(
        BinaryOperator::getOverloadedOpcode(Operator->getOperator()));
  New.Flags |=
      (Operator ? ir::IsOperator : 0) | (Callee && !Direct ? ir::IsGuess : 0);
  return New;
}

ir::Node &lowerConstruction(Lowering &To, const CXXConstructExpr &Built) {
  const CXXConstructorDecl *Constructor = Built.getConstructor();
  if (const CXXConstructorDecl *Base =
          Constructor->getInheritedConstructor().getConstructor();
      Base && !To.Unit.Libraries.contains(*Base))
    Constructor = Base;
  const FunctionDecl *Body = To.Unit.Libraries.bodyOf(*Constructor);
  if (Constructor->isCopyOrMoveConstructor() && (!Body || Body->isDefaulted()))
    return To.node(Opcode::Copy, Built, lowerExpression(To, Built.getArg(0)));
  if (Built.getType()->isArrayType() || Constructor->isTrivial())
    return To.node(Built.requiresZeroInitialization() ? Opcode::Zero
                                                      : Opcode::Opaque,
                   Built);
  return finishCall(To, Opcode::Construct, Built, Constructor,
                    {nullptr, nullptr, nullptr},
                    {Built.getArgs(), Built.getNumArgs()});
}

} // namespace cuda_tidy::lower
