#include "fix/Occurrences.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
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
      if (const auto *Variable = dyn_cast<VarDecl>(Each)) {
        index(*Variable);
        if (isa<DecompositionDecl>(Variable))
          Measured.insert(
              Variable->getType().getNonReferenceType()->getAsRecordDecl());
      }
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
  while (isa_and_nonnull<ImplicitCastExpr>(Above) ||
         (isa_and_nonnull<CallExpr, MemberExpr>(Above) &&
          Above->getSourceRange() == Value->getSourceRange()))
    Above = Ctx.Code.parentOf(Above);
  if (Value->IgnoreImplicit() != Value || Value->getBeginLoc().isInvalid() ||
      isa_and_nonnull<PseudoObjectExpr, SubstNonTypeTemplateParmExpr,
                      LambdaExpr>(Above))
    return;
  for (SourceLocation At = Value->getBeginLoc();;
       At = Files.getImmediateMacroCallerLoc(At)) {
    auto &SpelledThere = Expressions[Files.getSpellingLoc(At)];
    if (SpelledThere.empty() || SpelledThere.back() != Value)
      SpelledThere.push_back(Value);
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

bool Occurrences::isChosenByTemplate(const Expr &Call) const {
  if (isa<CXXConstructExpr>(Call))
    return Call.getType()->getAs<SubstTemplateTypeParmType>();
  if (!isDependent(Call))
    return false;
  const FunctionDecl &Callee = *cast<CallExpr>(Call).getDirectCallee();
  const auto *OnObject = dyn_cast<CXXMemberCallExpr>(&Call);
  const Expr *Object = OnObject ? OnObject->getImplicitObjectArgument()
                       : isa<CXXOperatorCallExpr>(Call)
                           ? cast<CallExpr>(Call).getArg(0)
                           : nullptr;
  // One template has the same parameters for all types.
  if (!Object)
    return isa<CXXMethodDecl>(Callee) || !Callee.isTemplateInstantiation();
  Object = Object->IgnoreParenImpCasts();
  const QualType Type = Object->getType()->isPointerType()
                            ? Object->getType()->getPointeeType()
                            : Object->getType();
  return !isa<CXXThisExpr>(Object) && isDependent(*Object) &&
         (Type->getAs<SubstTemplateTypeParmType>() ||
          !Type->getAs<TemplateSpecializationType>());
}

bool Occurrences::mayHaveOtherInstances(const Expr &Value) const {
  return !Files.isWrittenInMainFile(Files.getFileLoc(Value.getExprLoc()));
}

bool Occurrences::isPastedTwice(SourceLocation Place) const {
  const auto Found = Expressions.find(Place);
  llvm::SmallDenseMap<const FunctionDecl *, SourceLocation> First;
  return Found != Expressions.end() &&
         llvm::any_of(Found->second, [&](const Expr *Each) {
           const SourceLocation At = Each->getBeginLoc();
           return Files.isMacroArgExpansion(At) &&
                  Files.getSpellingLoc(At) == Place &&
                  First.try_emplace(Ctx.Code.functionOf(Each), At)
                          .first->second != At;
         });
}

/// A file, and the user's files that define the macros that it names.
ArrayRef<const RawNames *>
Occurrences::macroFilesOf(const RawNames &User) const {
  auto &Found = MacroFiles[&User];
  if (Found.insert(&User))
    for (size_t Next = 0; Next < Found.size(); ++Next)
      for (const StringRef Name : Found[Next]->Mentions.keys())
        if (const MacroInfo *Macro =
                Ctx.Macros.getMacroInfo(Ctx.Macros.getIdentifierInfo(Name));
            Macro && Macro->getDefinitionLoc().isValid() &&
            !Ctx.Libraries.contains(Macro->getDefinitionLoc()))
          Found.insert(&Ctx.namesAround(Macro->getDefinitionLoc()));
  return Found.getArrayRef();
}

ArrayRef<RawNames::Mention> Occurrences::unparsed(const RawNames &File,
                                                  StringRef Name) const {
  const auto [Slot, IsNew] = Unparsed.try_emplace({&File, Name});
  if (IsNew)
    llvm::copy_if(File.mentionsOf(Name), std::back_inserter(Slot->second),
                  [&](const RawNames::Mention &Each) {
                    return !ParsedNames.contains(Each.Place);
                  });
  return Slot->second;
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

bool Occurrences::isUnseenIn(SourceLocation File,
                             const ValueDecl &Declared) const {
  const SourceRange Scope = scopeOf(Ctx, Declared);
  const auto IsInScope = [&](SourceLocation Place) {
    return Scope.isInvalid()
               ? Files.isWrittenInSameFile(Place, File)
               : Files.isPointWithin(
                     Place, Files.getFileLoc(Scope.getBegin()),
                     Ctx.Text.rangeOf(Scope)
                         ? Files.getFileLoc(Scope.getEnd())
                         : Files.getExpansionRange(Scope.getEnd()).getEnd());
  };
  const RawNames &Own = Ctx.namesAround(File);
  if (Scope.isValid() && llvm::any_of(Own.Includes, IsInScope))
    return true;
  // Its name, then each macro that leads to its name.
  llvm::SmallSetVector<StringRef, 4> Leads;
  Leads.insert(Declared.getName());
  for (size_t Next = 0; Next < Leads.size(); ++Next)
    for (const RawNames *Names : macroFilesOf(Own))
      for (const RawNames::Mention &Each : unparsed(*Names, Leads[Next])) {
        if (Each.IsMember && !Declared.isCXXClassMember() &&
            !isa<FieldDecl>(Declared))
          continue;
        if (Names == &Own && (Each.IsMember || IsInScope(Each.Place)))
          return true;
        if (!Each.Macro.empty())
          Leads.insert(Each.Macro);
      }
  return false;
}

bool Occurrences::hasUnseenUse(const ValueDecl &Declared) const {
  const auto IsUnseenIn = [&](SourceLocation File) {
    return isUnseenIn(Files.getFileLoc(File), Declared);
  };
  return Declared.getIdentifier() &&
         (llvm::any_of(Declared.redecls(),
                       [&](const Decl *Each) {
                         return IsUnseenIn(Each->getLocation());
                       }) ||
          (!Declared.getParentFunctionOrMethod() &&
           IsUnseenIn(Files.getLocForStartOfFile(Files.getMainFileID()))));
}

} // namespace cuda_tidy::fix
