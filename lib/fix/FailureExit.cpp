#include "fix/FailureExit.h"

#include "clang/AST/ASTContext.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

static bool hasText(const Stmt *Node) {
  return Node &&
         (isa<StringLiteral>(Node) || llvm::any_of(Node->children(), hasText));
}

static bool meansFailure(const FixContext &Ctx, const FunctionDecl &Function,
                         const Expr *Value) {
  if (!Value || Value->isValueDependent())
    return false;
  const QualType Result = Function.getReturnType();
  if (Result->isPointerType())
    return Value->IgnoreParenCasts()->isNullPointerConstant(
        Ctx.AST, Expr::NPC_NeverValueDependent);
  if (Result->isRecordType()) {
    const QualType Written = Value->IgnoreUnlessSpelledInSource()->getType();
    const TagDecl *Tag = Written->getAsTagDecl();
    return Written->isNullPtrType() ||
           (Tag && Tag->isInStdNamespace() && Tag->getName() == "nullopt_t");
  }
  Expr::EvalResult Number;
  if (!Value->EvaluateAsInt(Number, Ctx.AST))
    return false;
  if (Result->isBooleanType())
    return Number.Val.getInt() == 0;
  return Function.isMain() ? Number.Val.getInt() != 0 : Number.Val.getInt() < 0;
}

static std::string failureValue(const FixContext &Ctx,
                                const FunctionDecl &Function) {
  if (const TagDecl *Status = Function.getReturnType()->getAsTagDecl()) {
    const auto &Values = Ctx.Libraries.Contracts.FailureValues;
    const auto Found = Values.find(lower::contractName(*Status));
    if (Found != Values.end())
      return Found->second;
    if (Status->isEnum())
      return "";
  }
  std::string Found;
  bool AlsoAnswersTrue = false;
  SmallVector<const Stmt *> Open{Function.getBody()};
  while (!Open.empty()) {
    const Stmt *Node = Open.pop_back_val();
    const auto *Return = dyn_cast_or_null<ReturnStmt>(Node);
    if (Node && !isa<Expr>(Node) && !Return)
      llvm::append_range(Open, Node->children());
    if (!Return || Ctx.Code.parentOf(Return) == Function.getBody())
      continue;
    if (!meansFailure(Ctx, Function, Return->getRetValue()))
      AlsoAnswersTrue = Function.getReturnType()->isBooleanType();
    else if (Found.empty())
      Found = Ctx.Text.text(*Return->getRetValue());
  }
  // In a predicate "false" is an answer, and C++ has another way to fail.
  return AlsoAnswersTrue && Ctx.AST.getLangOpts().CXXExceptions ? "" : Found;
}

static SmallVector<const Stmt *> statementsOf(const Stmt &Branch) {
  if (const auto *Block = dyn_cast<CompoundStmt>(&Branch))
    return SmallVector<const Stmt *>(Block->body());
  return {&Branch};
}

/// The nearest "if" before a statement, in a block around it, that leaves.
static const IfStmt *lastWayOut(const FixContext &Ctx, const Stmt &Before) {
  const lower::SyntaxIndex &Code = Ctx.Code;
  for (const Stmt *At = &Before; At && !isa<LambdaExpr>(At);
       At = Code.parentOf(At)) {
    const auto *Block = dyn_cast_or_null<CompoundStmt>(Code.parentOf(At));
    if (!Block)
      continue;
    for (const Stmt *Each : llvm::reverse(llvm::make_range(
             Block->body_begin(), llvm::find(Block->body(), At))))
      if (const auto *If = dyn_cast<IfStmt>(Each); If && !If->getElse())
        if (const auto Steps = statementsOf(*If->getThen());
            !Steps.empty() && isa<GotoStmt, ReturnStmt>(Steps.back()))
          return If;
  }
  return nullptr;
}

/// Whether a statement may release something. One that prints a message does
/// not count, since the message would be untrue for another failure.
static bool isRelease(const Stmt &Step) {
  return isa<CallExpr, CXXDeleteExpr>(Step) &&
         !Step.getBeginLoc().isMacroID() && !hasText(&Step);
}

static bool allocates(const FixContext &Ctx, const Stmt *Node) {
  const auto *Value = dyn_cast_or_null<Expr>(Node);
  Value = Value ? Value->IgnoreParenCasts() : nullptr;
  const auto *Call = dyn_cast_or_null<CallExpr>(Value);
  const kb::Function *Contract =
      Call ? Ctx.contractOf(Call->getDirectCallee()).Function : nullptr;
  return isa_and_nonnull<CXXNewExpr>(Value) ||
         (Contract && Contract->Does == kb::Effect::Allocate);
}

/// The operator, call or block that takes an expression.
static const Stmt *userOf(const lower::SyntaxIndex &Code, const Stmt *Inner) {
  do
    Inner = Code.parentOf(Inner);
  while (isa_and_nonnull<CastExpr, ParenExpr>(Inner));
  return Inner;
}

/// The statement that frees what a variable holds at Before: its last use, if
/// that takes nothing else.
static const Expr *releaseOf(const FixContext &Ctx, const VarDecl &Variable,
                             const Stmt &Before) {
  const lower::SyntaxIndex &Code = Ctx.Code;
  const auto IsEarlier = [&](const Expr *Use) {
    return Ctx.Text.isBefore(Use->getBeginLoc(), Before.getBeginLoc());
  };
  const auto Acquires = [&](const Expr *Use) {
    const Stmt *User = userOf(Code, Use);
    const auto *Store = dyn_cast_or_null<BinaryOperator>(User);
    return IsEarlier(Use) && (Store ? Store->getOpcode() == BO_Assign &&
                                          allocates(Ctx, Store->getRHS())
                                    : isa_and_nonnull<UnaryOperator>(User) &&
                                          allocates(Ctx, userOf(Code, User)));
  };
  const ArrayRef<const Expr *> Uses = Code.usesOf(Variable);
  if (Uses.empty() || IsEarlier(Uses.back()) ||
      (!allocates(Ctx, Variable.getInit()) && llvm::none_of(Uses, Acquires)))
    return nullptr;
  const Stmt *Last = userOf(Code, Uses.back());
  const auto *Call = dyn_cast_or_null<CallExpr>(Last);
  return isa_and_nonnull<CXXDeleteExpr>(Last) ||
                 (Call && Call->getNumArgs() == 1)
             ? cast<Expr>(Last)
             : nullptr;
}

static SmallVector<const VarDecl *> localsAt(const lower::SyntaxIndex &Code,
                                             const Stmt &Before) {
  SmallVector<const VarDecl *> Locals;
  for (const Stmt *At = &Before; At && !isa<LambdaExpr>(At);
       At = Code.parentOf(At))
    if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Code.parentOf(At)))
      for (const Stmt *Each :
           llvm::make_range(Block->body_begin(), llvm::find(Block->body(), At)))
        if (const auto *Declarations = dyn_cast<DeclStmt>(Each))
          for (const Decl *One : Declarations->decls())
            if (const auto *Variable = dyn_cast<VarDecl>(One))
              Locals.push_back(Variable);
  return Locals;
}

static const Expr *finalResult(const FunctionDecl &Function) {
  const auto *Body = dyn_cast<CompoundStmt>(Function.getBody());
  const Stmt *Last = Body && !Body->body_empty() ? Body->body_back() : nullptr;
  const auto *Return = dyn_cast_or_null<ReturnStmt>(
      Last ? Last->stripLabelLikeStatements() : nullptr);
  return Return ? Return->getRetValue() : nullptr;
}

/// A jump to clean-up code is a failure only if the status then says so.
static std::string jumpLike(const FixContext &Ctx, const FunctionDecl &Function,
                            const IfStmt &If) {
  const auto Steps = statementsOf(*If.getThen());
  std::string Jump =
      "goto " + cast<GotoStmt>(Steps.back())->getLabel()->getName().str() + ";";
  const Expr *Final = finalResult(Function);
  const VarDecl *Status = variableOf(Final);
  if (!Status)
    return meansFailure(Ctx, Function, Final) ? Jump : "";
  std::string Value = failureValue(Ctx, Function);
  bool AssignedBefore = false;
  for (const Expr *Use : Ctx.Code.usesOf(*Status)) {
    const auto *Store =
        dyn_cast_or_null<BinaryOperator>(Ctx.Code.parentOf(Use));
    AssignedBefore |= !Ctx.Code.isRead(*Use) &&
                      Ctx.Text.isBefore(Use->getBeginLoc(), If.getEndLoc());
    if (Store && Store->getOpcode() == BO_Assign &&
        meansFailure(Ctx, Function, Store->getRHS()))
      Value = Ctx.Text.text(*Store->getRHS());
  }
  if (meansFailure(Ctx, Function, Status->getInit())) {
    if (!AssignedBefore)
      return Jump;
    Value = Ctx.Text.text(*Status->getInit());
  }
  return Value.empty() ? ""
                       : "{ " + Status->getNameAsString() + " = " + Value +
                             "; " + Jump + " }";
}

bool cleansUpByHand(const FixContext &Ctx, const Stmt &Before) {
  const IfStmt *Last = lastWayOut(Ctx, Before);
  const auto Steps =
      Last ? statementsOf(*Last->getThen()) : SmallVector<const Stmt *>();
  // A release is written again on the path that succeeds; other calls are not.
  return llvm::any_of(Steps, [&](const Stmt *Step) {
    return isRelease(*Step) &&
           Ctx.Style.countIn(Step->getBeginLoc(),
                             Ctx.Text.text(*cast<Expr>(Step))) > 1;
  });
}

std::string failureExit(const FixContext &Ctx, const Stmt &Before) {
  const FunctionDecl &Function = *Ctx.Code.functionOf(&Before);
  const IfStmt *Last = lastWayOut(Ctx, Before);
  const auto Steps =
      Last ? statementsOf(*Last->getThen()) : SmallVector<const Stmt *>();
  if (Last && isa<GotoStmt>(Steps.back()))
    return jumpLike(Ctx, Function, *Last);

  const std::string Value = failureValue(Ctx, Function);
  if (Value.empty())
    return "";
  SmallVector<const Expr *> Frees;
  const Expr *Returned =
      Last ? cast<ReturnStmt>(Steps.back())->getRetValue() : nullptr;
  if (Returned && (meansFailure(Ctx, Function, Returned) ||
                   Returned->getType()->isEnumeralType()))
    for (const Stmt *Step : Steps)
      if (isRelease(*Step))
        Frees.push_back(cast<Expr>(Step));
  const lower::SyntaxIndex &Code = Ctx.Code;
  const auto IsInRelease = [&](const Expr *Use) {
    return llvm::any_of(
        Frees, [&](const Expr *Free) { return Code.encloses(Free, Use); });
  };
  for (const VarDecl *Local : localsAt(Code, Before))
    if (const Expr *Free = releaseOf(Ctx, *Local, Before);
        Free && llvm::none_of(Code.usesOf(*Local), IsInRelease))
      Frees.insert(Frees.begin(), Free);
  std::string Releases;
  for (const Expr *Free : Frees)
    if (const std::string Text = Ctx.Text.text(*Free); !Text.empty())
      Releases += Text + "; ";
  return Releases.empty() ? "return " + Value + ";"
                          : "{ " + Releases + "return " + Value + "; }";
}

} // namespace cuda_tidy::fix
