#include "rules/Guard.h"

#include "rules/FailureExit.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy::rules {

/// Whether Child is a whole statement of Parent, as opposed to a part of its
/// head.
static bool isBodyOf(const Stmt *Child, const Stmt *Parent) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (const auto *For = dyn_cast<ForStmt>(Parent))
    return Child == For->getBody();
  if (const auto *Each = dyn_cast<CXXForRangeStmt>(Parent))
    return Child == Each->getBody();
  if (const auto *While = dyn_cast<WhileStmt>(Parent))
    return Child == While->getBody();
  return isa<CompoundStmt, SwitchCase, LabelStmt>(Parent);
}

std::optional<Anchor> Anchor::of(const Judge &Court, const Expr &Inner) {
  Anchor Found;
  const auto Require = [&](const Expr &Test, bool Holds) {
    Found.OnlyIf = (Holds ? "" : "!") + Court.Text.operand(Test) +
                   (Found.OnlyIf.empty() ? "" : " && " + Found.OnlyIf);
  };
  const Stmt *Child = &Inner;
  for (const Stmt *Parent; (Parent = Court.Seen.Code.parentOf(Child));
       Child = Parent) {
    const std::optional<CharSourceRange> Range =
        Court.Text.rangeOf(Child->getSourceRange());
    // A statement that is a whole argument of a macro may be pasted anywhere.
    const bool Pasted = Child->getBeginLoc().isMacroID() &&
                        !Court.Text.rangeOf(Parent->getSourceRange());
    if (isBodyOf(Child, Parent) && Range && !Pasted &&
        !isa<CompoundStmt>(Child)) {
      Found.Statement = Child;
      Found.InBlock = isa<CompoundStmt, SwitchCase, LabelStmt>(Parent);
      return Found;
    }
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent);
        Choice && Child != Choice->getCond())
      Require(*Choice->getCond(), Child == Choice->getTrueExpr());
    else if (const auto *Logic = dyn_cast<BinaryOperator>(Parent);
             Logic && Logic->isLogicalOp() && Child == Logic->getRHS())
      Require(*Logic->getLHS(), Logic->getOpcode() == BO_LAnd);
    else if (const auto *If = dyn_cast<IfStmt>(Parent);
             If && isBodyOf(Child, If) && If->getCond()) {
      if (If->getCond()->HasSideEffects(Court.Seen.Context, false))
        return std::nullopt;
      Require(*If->getCond(), Child == If->getThen());
    }
  }
  return std::nullopt;
}

bool Anchor::sees(const Judge &Court, const Stmt &Expression) const {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Expression))
    return !Name->getDecl()->getParentFunctionOrMethod() ||
           Court.Text.isBefore(Name->getDecl()->getLocation(),
                               Statement->getBeginLoc());
  return llvm::all_of(Expression.children(), [&](const Stmt *Child) {
    return !Child || sees(Court, *Child);
  });
}

fix::Patch Anchor::add(const Judge &Court, StringRef Before,
                       StringRef After) const {
  return Court.patch().addStatements(*Statement, InBlock, Before, After);
}

std::string standardHeader(const Judge &Court, StringRef Stem) {
  const bool Modern = Court.Seen.Context.getLangOpts().CPlusPlus;
  return (Modern ? "<c" + Stem + ">" : "<" + Stem + ".h>").str();
}

static bool isMacro(const Judge &Court, StringRef Name) {
  return Court.Macros.getIdentifierInfo(Name)->hasMacroDefinition();
}

/// The statement that enforces a demand, and the header that it needs.
static std::pair<std::string, std::string>
enforcement(const Judge &Court, const Stmt &Before, const Demand &Wanted) {
  const FunctionDecl &Function = *Court.Seen.Code.functionOf(&Before);
  const ASTContext &Context = Court.Seen.Context;
  if (Function.hasAttr<CUDAGlobalAttr>() ||
      (Function.hasAttr<CUDADeviceAttr>() &&
       !Function.getAttr<CUDADeviceAttr>()->isImplicit()))
    return {"assert(" + Wanted.Holds + ");", standardHeader(Court, "assert")};
  std::string Message;
  llvm::raw_string_ostream(Message).write_escaped(Wanted.Message);
  if (!Wanted.Preferred.empty() &&
      isMacro(Court, Wanted.Preferred.split('(').first))
    return {fix::fill(Wanted.Preferred, {Wanted.Holds, Message}) + ";", ""};

  const std::string Head = "if (" + Wanted.Violated + ") ";
  const StringRef File = Court.Text.fileAround(Function.getLocation());
  const bool TakesTensors =
      llvm::any_of(Function.parameters(), [&](const auto *Each) {
        return Court.Seen.Libraries.tensorType(
            Each->getType().getNonReferenceType());
      });
  // Beside tensors, an empty optional says "absent", and errors are thrown.
  if (const std::string Exit = failureExit(Court, Before);
      !Exit.empty() &&
      !(TakesTensors && Function.getReturnType()->isRecordType()))
    return {Head + Exit, ""};
  for (const std::string &Check : Court.Seen.Libraries.Known.CheckMacros)
    if (isMacro(Court, Check) &&
        (TakesTensors || File.contains(" " + Check + "(")))
      return {fix::fill("{0}({1}, \"{2}\");", {Check, Wanted.Holds, Message}),
              ""};
  const auto *Signature = Function.getType()->getAs<FunctionProtoType>();
  if (Context.getLangOpts().CXXExceptions && File.contains("throw ") &&
      !isa<CXXDestructorDecl>(Function) && Signature &&
      !Signature->hasNoexceptExceptionSpec())
    return {Head + "throw std::invalid_argument(\"" + Message + "\");",
            "<stdexcept>"};
  if (!Context.getLangOpts().CPlusPlus)
    return {Head + "abort();", "<stdlib.h>"};
  return {Head + "std::abort();", "<cstdlib>"};
}

fix::Patch guard(const Judge &Court, const Expr &Inner, Demand Wanted) {
  const std::optional<Anchor> At = Anchor::of(Court, Inner);
  if (!At || !llvm::all_of(Wanted.Repeats, [&](const Expr *Each) {
        return At->sees(Court, *Each) &&
               !Each->HasSideEffects(Court.Seen.Context, false);
      }))
    return Court.patch().spoil();
  if (!At->OnlyIf.empty()) {
    Wanted.Holds = "!(" + At->OnlyIf + ") || (" + Wanted.Holds + ")";
    Wanted.Violated = At->OnlyIf + " && (" + Wanted.Violated + ")";
  }
  const auto [Statement, Header] = enforcement(Court, *At->Statement, Wanted);
  fix::Patch Edits = At->add(Court, Statement);
  return Header.empty() ? Edits
                        : Edits.include(Header, At->Statement->getBeginLoc());
}

} // namespace cuda_tidy::rules
