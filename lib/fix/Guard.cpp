#include "fix/Guard.h"

#include "fix/FailureExit.h"
#include "fix/size/Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy::fix {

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

/// A pragma applies to the statement after it, so nothing may come between.
static bool followsPragma(const FixContext &Ctx, SourceLocation Begin) {
  const StringRef Before =
      Ctx.Text.fileAround(Begin)
          .take_front(Ctx.AST.getSourceManager().getFileOffset(Begin))
          .rtrim();
  StringRef Line = Before.substr(Before.find_last_of("\r\n") + 1).ltrim();
  return Line.consume_front("#") && Line.ltrim().starts_with("pragma");
}

bool runsOnDevice(const FunctionDecl &Function) {
  const auto *Device = Function.getAttr<CUDADeviceAttr>();
  if (Function.hasAttr<CUDAGlobalAttr>() || (Device && !Device->isImplicit()))
    return true;
  const auto *Outer =
      dyn_cast_or_null<FunctionDecl>(Function.getParentFunctionOrMethod());
  return Outer && runsOnDevice(*Outer);
}

bool isRepeatable(const FixContext &Ctx, const Stmt *Node, unsigned Depth) {

  if (const auto *Call = dyn_cast_or_null<CallExpr>(Node);
      Call && !constantOf(*Call, Ctx.AST)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const FunctionDecl *Body = Callee ? Ctx.Libraries.bodyOf(*Callee) : nullptr;
    const auto *Block =
        dyn_cast_or_null<CompoundStmt>(Body ? Body->getBody() : nullptr);
    const auto *Return = dyn_cast_or_null<ReturnStmt>(
        Block && Block->size() == 1 ? Block->body_front() : nullptr);
    using enum kb::Effect;
    if (const std::optional<kb::Effect> Does = effectOf(Ctx, Callee)) {
      if (llvm::is_contained(
              {Nothing, MayCheck, Allocate, Copy, Read, Scan, Parse, Invoke},
              *Does))
        return false;
    } else if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
               Method && Method->isConst() && Ctx.Libraries.contains(*Method)) {
      // A getter of a library's class.
    } else if (!Return || !Return->getRetValue() ||
               Depth == threshold::NestedGetters ||
               Return->getRetValue()->HasSideEffects(Ctx.AST, false) ||
               !isRepeatable(Ctx, Return, Depth + 1)) {
      return false;
    }
  }
  return !Node || llvm::all_of(Node->children(), [&](const Stmt *Child) {
    return isRepeatable(Ctx, Child, Depth);
  });
}

static bool assignsOrJumps(const Stmt *Part) {
  if (!Part)
    return false;
  const auto *Binary = dyn_cast<BinaryOperator>(Part);
  const auto *Unary = dyn_cast<UnaryOperator>(Part);
  const auto *Overloaded = dyn_cast<CXXOperatorCallExpr>(Part);
  return isa<ReturnStmt, GotoStmt, ContinueStmt, LabelStmt>(Part) ||
         (Binary && Binary->isAssignmentOp()) ||
         (Unary && Unary->isIncrementDecrementOp()) ||
         (Overloaded && Overloaded->isAssignmentOp()) ||
         llvm::any_of(Part->children(), assignsOrJumps);
}

/// For a macro that expands to several statements of a block: the first, if a
/// test before it means the same as before Inner. Else null.
static const Stmt *startOfExpansion(const FixContext &Ctx, const Stmt &Inner,
                                    const CompoundStmt &Block) {
  const SourceManager &Sources = Ctx.AST.getSourceManager();
  const SourceLocation Macro = Sources.getExpansionLoc(Inner.getBeginLoc());
  const auto *First = llvm::find_if(Block.body(), [&](const Stmt *Each) {
    return Sources.getExpansionLoc(Each->getBeginLoc()) == Macro;
  });
  return Block.getLBracLoc().isFileID() && Ctx.Text.rangeOf(Macro) &&
                 Lexer::isAtStartOfMacroExpansion(
                     (*First)->getBeginLoc(), Sources, Ctx.AST.getLangOpts()) &&
                 std::none_of(First, llvm::find(Block.body(), &Inner),
                              assignsOrJumps)
             ? *First
             : nullptr;
}

std::optional<Anchor> Anchor::of(const FixContext &Ctx, const Expr &Inner) {
  Anchor Found;
  SmallVector<const Expr *, 2> Tests;
  const auto CanRepeat = [&](const Expr *Test) {
    return !Test->HasSideEffects(Ctx.AST, false) && isRepeatable(Ctx, Test) &&
           Found.sees(Ctx, *Test);
  };
  const auto Require = [&](const Expr &Test, bool Holds) {
    Tests.push_back(&Test);
    Found.OnlyIf = (Holds ? "" : "!") + Ctx.Text.operand(Test) +
                   (Found.OnlyIf.empty() ? "" : " && " + Found.OnlyIf);
  };
  const Stmt *Child = &Inner;
  for (const Stmt *Parent; (Parent = Ctx.Code.parentOf(Child));
       Child = Parent) {
    const std::optional<CharSourceRange> Range =
        Ctx.Text.rangeOf(Child->getSourceRange());
    // A statement that is a whole argument of a macro may be pasted anywhere.
    const bool Pasted = Child->getBeginLoc().isMacroID() &&
                        !Ctx.Text.rangeOf(Parent->getSourceRange());
    if (isBodyOf(Child, Parent) && Range && !Pasted &&
        !isa<CompoundStmt>(Child)) {
      if (followsPragma(Ctx, Range->getBegin()))
        return std::nullopt;
      Found.Statement = Child;
      Found.InBlock = isa<CompoundStmt, SwitchCase, LabelStmt>(Parent);
      return llvm::all_of(Tests, CanRepeat) ? std::optional(Found)
                                            : std::nullopt;
    }
    if (const auto *Block = dyn_cast<CompoundStmt>(Parent);
        Block && !Range && Child->getBeginLoc().isMacroID()) {
      Found.Statement = startOfExpansion(Ctx, *Child, *Block);
      Found.IsPartOfMacro = Found.Statement != nullptr;
      if (Found.Statement)
        return llvm::all_of(Tests, CanRepeat) ? std::optional(Found)
                                              : std::nullopt;
    }
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent);
        Choice && Child != Choice->getCond())
      Require(*Choice->getCond(), Child == Choice->getTrueExpr());
    else if (const auto *Logic = dyn_cast<BinaryOperator>(Parent);
             Logic && Logic->isLogicalOp() && Child == Logic->getRHS())
      Require(*Logic->getLHS(), Logic->getOpcode() == BO_LAnd);
    else if (const auto *If = dyn_cast<IfStmt>(Parent);
             If && isBodyOf(Child, If) && If->getCond())
      Require(*If->getCond(), Child == If->getThen());
  }
  return std::nullopt;
}

static bool canName(const FixContext &Ctx, const ValueDecl &Local,
                    const Stmt &Statement) {
  // An element of a pack has no name of its own.
  if (const auto *Lowered =
          dyn_cast_or_null<ir::Variable>(Ctx.Unit.find(Local));
      Lowered && Lowered->IsFromPack)
    return false;
  const auto *Variable = dyn_cast<VarDecl>(&Local);
  const auto *Declaration = dyn_cast_or_null<DeclStmt>(
      Variable ? Ctx.Code.parentOf(Variable->getInit()) : nullptr);
  const Stmt *Scope = Declaration ? Ctx.Code.parentOf(Declaration) : nullptr;
  return Ctx.Text.isBefore(Local.getLocation(), Statement.getBeginLoc()) &&
         (!Scope || Ctx.Code.encloses(Scope, &Statement));
}

bool Anchor::sees(const FixContext &Ctx, const Stmt &Expression) const {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Expression))
    return !Name->getDecl()->getParentFunctionOrMethod() ||
           canName(Ctx, *Name->getDecl(), *Statement);
  return llvm::all_of(Expression.children(), [&](const Stmt *Child) {
    return !Child || sees(Ctx, *Child);
  });
}

Patch Anchor::add(const FixContext &Ctx, StringRef Before,
                  StringRef After) const {
  if (!IsPartOfMacro)
    return Ctx.patch().addStatements(*Statement, InBlock, Before, After);
  const NullStmt AtMacro(
      Ctx.AST.getSourceManager().getExpansionLoc(Statement->getBeginLoc()));
  return After.empty() ? Ctx.patch().addStatements(AtMacro, InBlock, Before)
                       : Ctx.patch().invalidate();
}

std::string standardHeader(const FixContext &Ctx, StringRef Stem) {
  const bool Modern = Ctx.AST.getLangOpts().CPlusPlus;
  return (Modern ? "<c" + Stem + ">" : "<" + Stem + ".h>").str();
}

static bool isMacro(const FixContext &Ctx, StringRef Name) {
  return Ctx.Macros.getIdentifierInfo(Name)->hasMacroDefinition();
}

static bool mayThrow(const FunctionDecl &Function) {
  const auto *Signature = Function.getType()->getAs<FunctionProtoType>();
  return !isa<CXXDestructorDecl>(Function) &&
         !(Signature && Signature->hasNoexceptExceptionSpec());
}

/// The statement that enforces a demand, and the header that it needs. There is
/// none if the function has no way to fail but to end the process.
static std::pair<std::string, std::string>
enforcement(const FixContext &Ctx, const Stmt &Before, const Demand &Wanted) {
  const FunctionDecl &Function = *Ctx.Code.functionOf(&Before);
  const ASTContext &Context = Ctx.AST;
  std::pair Assertion("assert(" + Wanted.Holds + ");",
                      standardHeader(Ctx, "assert"));
  if (runsOnDevice(Function))
    return Assertion;
  std::string Message;
  llvm::raw_string_ostream(Message).write_escaped(Wanted.Message);
  const bool MayThrow = mayThrow(Function);
  if (MayThrow && !Wanted.Preferred.empty() &&
      isMacro(Ctx, Wanted.Preferred.split('(').first))
    return {fill(Wanted.Preferred, {Wanted.Holds, Message}) + ";", ""};

  const std::string Head = "if (" + Wanted.Violated + ") ";

  const bool TakesTensors =
      llvm::any_of(Function.parameters(), [&](const auto *Each) {
        return Ctx.tensorType(Each->getType().getNonReferenceType());
      });
  // Beside tensors, an empty optional says "absent", and errors are thrown.
  if (const std::string Exit = failureExit(Ctx, Before);
      !Exit.empty() &&
      !(TakesTensors && Function.getReturnType()->isRecordType()))
    return {Head + Exit, ""};
  // An exception would skip the clean-up that the function's own exits do.
  if (cleansUpByHand(Ctx, Before))
    return {"", ""};
  // A library that has such a macro reports its errors by throwing.
  const auto &Checks = Ctx.Libraries.Contracts.CheckMacros;
  const auto Check =
      llvm::find_if(Checks, [&](StringRef Name) { return isMacro(Ctx, Name); });
  if (Check != Checks.end())
    return {MayThrow
                ? fill("{0}({1}, \"{2}\");", {*Check, Wanted.Holds, Message})
                : "",
            ""};
  const RawNames &Names = Ctx.namesAround(Function.getLocation());
  const bool Throws =
      Context.getLangOpts().CPlusPlus &&
      (Names.Mentions.contains("throw") || Names.Mentions.contains("catch"));
  if (!Throws && Names.Mentions.contains("assert"))
    return Assertion;
  if (!Context.getLangOpts().CPlusPlus)
    return {Head + "abort();", "<stdlib.h>"};
  if (!Context.getLangOpts().CXXExceptions)
    return {Head + "std::abort();", "<cstdlib>"};
  if (!MayThrow || Function.isInExternCContext())
    return {"", ""};
  return {Head + "throw std::invalid_argument(\"" + Message + "\");",
          "<stdexcept>"};
}

Patch guard(const FixContext &Ctx, const Expr &Inner, Demand Wanted) {
  const std::optional<Anchor> At = Anchor::of(Ctx, Inner);
  if (!At || !llvm::all_of(Wanted.Repeats, [&](const Expr *Each) {
        return At->sees(Ctx, *Each) && !Each->HasSideEffects(Ctx.AST, false);
      }))
    return Ctx.patch().invalidate();
  if (!At->OnlyIf.empty()) {
    Wanted.Holds = "!(" + At->OnlyIf + ") || (" + Wanted.Holds + ")";
    Wanted.Violated = At->OnlyIf + " && (" + Wanted.Violated + ")";
  }
  const auto [Statement, Header] = enforcement(Ctx, *At->Statement, Wanted);
  if (Statement.empty())
    return Ctx.patch().invalidate();
  Patch Edits = At->add(Ctx, Statement);
  return Header.empty() ? Edits
                        : Edits.include(Header, At->Statement->getBeginLoc());
}

} // namespace cuda_tidy::fix
