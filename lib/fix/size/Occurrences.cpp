#include "fix/size/Occurrences.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy::fix {

Occurrences::Occurrences(const FixContext &Ctx)
    : Ctx(Ctx), Files(Ctx.AST.getSourceManager()) {
  llvm::DenseSet<const FunctionDecl *> Functions, Patterns;
  for (const Stmt *Node : Ctx.Code.nodes()) {
    index(*Node);
    const FunctionDecl *Function = Ctx.Code.functionOf(Node);
    if (!Functions.insert(Function).second)
      continue;
    index(*Function);
    for (const ParmVarDecl *Parameter : Function->parameters())
      index(*Parameter);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Each : Constructor->inits())
        ParsedNames.insert(Files.getSpellingLoc(Each->getMemberLocation()));
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    Pattern = Pattern ? Pattern : Function;
    if (Pattern->isDependentContext() && Patterns.insert(Pattern).second)
      indexPattern(Pattern->getBody());
  }
}

void Occurrences::index(const ValueDecl &Declared) {
  const SourceLocation Place = Files.getSpellingLoc(Declared.getLocation());
  Declarations[Place].insert(&Declared);
  for (const Decl *Each : Declared.redecls())
    ParsedNames.insert(Files.getSpellingLoc(Each->getLocation()));
  const auto *Function = dyn_cast<FunctionDecl>(&Declared);
  if (const FunctionDecl *Pattern =
          Function ? Function->getTemplateInstantiationPattern() : nullptr)
    for (const FunctionDecl *Each : Pattern->redecls()) {
      ParsedNames.insert(Files.getSpellingLoc(Each->getLocation()));
      for (const ParmVarDecl *Parameter : Each->parameters())
        ParsedNames.insert(Files.getSpellingLoc(Parameter->getLocation()));
    }
}

void Occurrences::index(const Stmt &Node) {
  if (const auto *Statement = dyn_cast<DeclStmt>(&Node))
    for (const Decl *Each : Statement->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Each))
        index(*Variable);
  const auto *Value = dyn_cast<Expr>(&Node);
  if (!Value)
    return;
  if (isa<DeclRefExpr, MemberExpr, OverloadExpr>(Value))
    ParsedNames.insert(Files.getSpellingLoc(Value->getExprLoc()));
  if (const auto *Name = dyn_cast<DeclRefExpr>(Value))
    ParsedNames.insert(Files.getSpellingLoc(Name->getLocation()));
  if (const auto *Member = dyn_cast<MemberExpr>(Value);
      Member && isa<FieldDecl>(Member->getMemberDecl()))
    index(*Member->getMemberDecl());
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(Value))
    Measured.insert(
        Ctx.AST
            .getBaseElementType(Size->getTypeOfArgument().getNonReferenceType())
            ->getAsRecordDecl());

  // Of the nodes that share one text, such as "blockIdx.x" and its getter, the
  // outermost one that is written stands for all.
  const Stmt *Above = Ctx.Code.parentOf(Value);
  while (isa_and_nonnull<ImplicitCastExpr>(Above))
    Above = Ctx.Code.parentOf(Above);
  if (Value->IgnoreImplicit() != Value || Value->getBeginLoc().isInvalid() ||
      isa_and_nonnull<PseudoObjectExpr, SubstNonTypeTemplateParmExpr,
                      LambdaExpr>(Above))
    return;
  for (SourceLocation At = Value->getBeginLoc();;
       At = Files.getImmediateMacroCallerLoc(At)) {
    auto &Known = Expressions[Files.getSpellingLoc(At)];
    if (Known.empty() || Known.back() != Value)
      Known.push_back(Value);
    if (!At.isMacroID())
      break;
  }
}

void Occurrences::indexPattern(const Stmt *Body) {
  for (SmallVector<const Stmt *> Open{Body}; !Open.empty();) {
    const Stmt *Node = Open.pop_back_val();
    if (!Node)
      continue;
    if (const auto *Value = dyn_cast<Expr>(Node);
        Value && Value->isTypeDependent())
      Dependent.insert({Value->getBeginLoc(), Value->getEndLoc()});
    llvm::append_range(Open, Node->children());
  }
}

SmallVector<const Expr *> Occurrences::twinsOf(const Expr &Written) const {
  SmallVector<const Expr *> Twins{&Written};
  const std::optional<CharSourceRange> Text =
      Ctx.Text.spellingOf(Written.getSourceRange());
  if (const auto Found =
          Text ? Expressions.find(Text->getBegin()) : Expressions.end();
      Found != Expressions.end())
    for (const Expr *Each : Found->second)
      if (const auto Its = Ctx.Text.spellingOf(Each->getSourceRange());
          Its && Its->getAsRange() == Text->getAsRange() &&
          !Ctx.Code.encloses(Each, &Written) &&
          !Ctx.Code.encloses(&Written, Each))
        Twins.push_back(Each);
  return Twins;
}

SmallVector<const ValueDecl *>
Occurrences::twinsOf(const ValueDecl &Declared) const {
  SmallVector<const ValueDecl *> Twins{&Declared};
  if (const auto Found =
          Declarations.find(Files.getSpellingLoc(Declared.getLocation()));
      Found != Declarations.end())
    for (const ValueDecl *Each : Found->second)
      if (Each != &Declared && Each->getKind() == Declared.getKind())
        Twins.push_back(Each);
  return Twins;
}

bool Occurrences::isDependent(const Expr &Value) const {
  return Dependent.contains({Value.getBeginLoc(), Value.getEndLoc()});
}

const Occurrences::FileNames &Occurrences::namesIn(FileID File) const {
  const auto [Slot, IsNew] = Names.try_emplace(File);
  FileNames &Found = Slot->second;
  if (!IsNew)
    return Found;
  Lexer Raw(File, Files.getBufferOrFake(File), Files, Ctx.AST.getLangOpts());
  // The words of a line that starts with "#", up to the end of a macro's head.
  SmallVector<StringRef> Head;
  bool InDirective = false, InHead = false;
  Token Previous, Next;
  Previous.startToken();
  for (; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof); Previous = Next) {
    if (Next.isAtStartOfLine()) {
      InHead = InDirective = Next.is(tok::hash);
      Head.clear();
    }
    const bool Defines = InDirective && Head.size() >= 2 && Head[0] == "define";
    if (Head.size() == 2 && Previous.is(tok::raw_identifier))
      InHead &= Defines && Next.is(tok::l_paren) && !Next.hasLeadingSpace();
    InHead &= Next.isNot(tok::r_paren) && (Head.empty() || Head[0] == "define");
    if (Next.isNot(tok::raw_identifier))
      continue;
    const StringRef Name = Next.getRawIdentifier();
    if (InHead) {
      Head.push_back(Name);
      if (Head.size() == 2)
        ++Found.Definitions[Name];
    } else if (!llvm::is_contained(Head, Name)) {
      Found.Mentions[Name].push_back({Next.getLocation(),
                                      Previous.isOneOf(tok::period, tok::arrow),
                                      Defines ? Head[1] : ""});
    }
  }
  return Found;
}

/// The text in which a plain name can mean the declaration.
static SourceRange scopeOf(const FixContext &Ctx, const ValueDecl &Declared) {
  if (const auto *Field = dyn_cast<FieldDecl>(&Declared))
    return Field->getParent()->getSourceRange();
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  if (!Variable || !Variable->isLocalVarDeclOrParm())
    return {};
  if (const auto *Function = dyn_cast<FunctionDecl>(Variable->getDeclContext());
      Function && isa<ParmVarDecl>(Variable)) {
    const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
    return (Pattern ? Pattern : Function)->getSourceRange();
  }
  const Stmt *Block = Ctx.Code.parentOf(Ctx.Code.parentOf(Variable->getInit()));
  return {Variable->getLocation(),
          isa_and_nonnull<CompoundStmt, ForStmt>(Block)
              ? Block->getEndLoc()
              : cast<Decl>(Variable->getDeclContext())->getEndLoc()};
}

bool Occurrences::isUnseenIn(FileID File, const ValueDecl &Declared) const {
  const SourceRange Scope = scopeOf(Ctx, Declared);
  const auto IsInScope = [&](const Mention &Each) {
    return Scope.isInvalid() ||
           Files.isPointWithin(
               Each.Place, Files.getFileLoc(Scope.getBegin()),
               Ctx.Text.rangeOf(Scope)
                   ? Files.getFileLoc(Scope.getEnd())
                   : Files.getExpansionRange(Scope.getEnd()).getEnd());
  };
  const auto MentionsOf = [&](StringRef Name) {
    const auto &All = namesIn(File).Mentions;
    const auto Found = All.find(Name);
    return Found == All.end() ? ArrayRef<Mention>() : ArrayRef(Found->second);
  };
  return llvm::any_of(MentionsOf(Declared.getName()), [&](const Mention &Each) {
    if (ParsedNames.contains(Each.Place))
      return false;
    if (Each.IsMember)
      return Declared.isCXXClassMember() || isa<FieldDecl>(Declared);
    return IsInScope(Each) || (!Each.Macro.empty() &&
                               llvm::any_of(MentionsOf(Each.Macro), IsInScope));
  });
}

bool Occurrences::hasUnseenUse(const ValueDecl &Declared) const {
  if (!Declared.getIdentifier())
    return false;
  llvm::SmallSetVector<FileID, 2> Searched;
  for (const Decl *Each : Declared.redecls())
    Searched.insert(Files.getFileID(Files.getFileLoc(Each->getLocation())));
  if (!Declared.getParentFunctionOrMethod())
    Searched.insert(Files.getMainFileID());
  return llvm::any_of(Searched,
                      [&](FileID File) { return isUnseenIn(File, Declared); });
}

Occurrences::MacroRisk Occurrences::riskAt(SourceLocation Token) const {
  MacroRisk Worst = MacroRisk::None;
  for (; Token.isMacroID(); Token = Files.getImmediateMacroCallerLoc(Token)) {
    if (Files.isMacroArgExpansion(Token))
      continue;
    const StringRef Name =
        Lexer::getImmediateMacroName(Token, Files, Ctx.AST.getLangOpts());
    const SourceLocation Body = Files.getSpellingLoc(Token);
    if (Ctx.Libraries.contains(Body))
      continue;
    if (namesIn(Files.getFileID(Body)).Definitions.lookup(Name) > 1)
      return MacroRisk::DefinedTwice;
    if (const MacroInfo *Macro =
            Ctx.Macros.getMacroInfo(Ctx.Macros.getIdentifierInfo(Name));
        Macro && llvm::any_of(Macro->tokens(), [](const clang::Token &Each) {
          return Each.is(tok::hash);
        }))
      Worst = MacroRisk::PrintsArgument;
  }
  return Worst;
}

} // namespace cuda_tidy::fix
