#include "fix/OtherBuilds.h"

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace cuda_tidy::fix {

/// Whether a place is in one of the headers that an #if chooses between, and
/// the use is not.
static bool isInChosenHeader(const FixContext &Ctx, SourceLocation Place,
                             SourceLocation Use) {
  const SourceManager &Files = Ctx.AST.getSourceManager();
  const SourceLocation Include = Files.getIncludeLoc(Files.getFileID(Place));
  if (!Include.isFileID() || Include.isInvalid() ||
      Files.isWrittenInSameFile(Place, Use))
    return false;
  const RawNames &Names = Ctx.namesAround(Include);
  const RawNames::Branch *Ours = Names.branchAt(Include);
  return Ours && !Ours->contains(Use) &&
         llvm::any_of(Names.Includes, [&](SourceLocation Each) {
           const RawNames::Branch *Its = Names.branchAt(Each);
           return Its && Its != Ours && Its->Chain == Ours->Chain;
         });
}

/// From the start of a name's line to the end of its declarator or its value.
static StringRef declarationAt(const FixContext &Ctx, SourceLocation Name,
                               Differs How) {
  const StringRef Whole = Ctx.Text.fileAround(Name);
  const size_t Offset = Ctx.AST.getSourceManager().getFileOffset(Name);
  return Whole
      .slice(Whole.find_last_of("\r\n", Offset) + 1,
             Whole.find_first_of(How == Differs::InType ? "{=;" : ";", Offset))
      .trim();
}

bool isDeclaredOtherwise(const FixContext &Ctx, const NamedDecl &Declared,
                         SourceLocation Use, Differs How) {
  const SourceManager &Files = Ctx.AST.getSourceManager();
  if (!Declared.getIdentifier() || Declared.getLocation().isInvalid() ||
      Ctx.Libraries.contains(Declared))
    return false;
  const SourceLocation Place = Files.getFileLoc(Declared.getLocation());
  Use = Files.getFileLoc(Use);
  if (isInChosenHeader(Ctx, Place, Use))
    return true;

  const RawNames &Names = Ctx.namesAround(Place);
  const RawNames::Branch *Ours = Names.branchAt(Place);
  // Only a function can have a second declaration beside this one.
  const bool Overloads = isa<FunctionDecl>(Declared);
  const auto All = Names.mentionsOf(Declared.getName());
  const auto *Own = llvm::partition_point(
      All, [&](const RawNames::Mention &Each) { return Each.Place < Place; });
  if (Own == All.end() || Own->Place != Place ||
      (!Overloads && (!Ours || Ours->contains(Use))))
    return false;
  const auto Conditional = Names.conditionalMentionsOf(Declared.getName());
  return llvm::any_of(Conditional, [&](const RawNames::Mention &Each) {
    if (Each.Depth != Own->Depth || Each.IsMember || !Each.Macro.empty())
      return false;
    const RawNames::Branch *Its = Names.branchAt(Each.Place);
    return Its && !Its->contains(Place) &&
           (Overloads || !Ours->contains(Each.Place)) &&
           llvm::none_of(Declared.redecls(),
                         [&](const Decl *Same) {
                           return Same->getLocation() == Each.Place;
                         }) &&
           declarationAt(Ctx, Each.Place, How) !=
               declarationAt(Ctx, Place, How);
  });
}

static bool isTypedOtherwise(const FixContext &Ctx, QualType Type,
                             SourceLocation Use) {
  for (const TypedefType *Name; (Name = Type->getAs<TypedefType>());
       Type = Name->desugar())
    if (isDeclaredOtherwise(Ctx, *Name->getDecl(), Use, Differs::InTypeOrValue))
      return true;
  return false;
}

bool variesByBuild(const FixContext &Ctx, const Expr &Value, Differs How) {
  const SourceLocation Use = Value.getExprLoc();
  const auto *Name = dyn_cast<DeclRefExpr>(&Value);
  const auto *Member = dyn_cast<MemberExpr>(&Value);
  const auto *Call = dyn_cast<CallExpr>(&Value);
  const NamedDecl *Named = Name     ? Name->getDecl()
                           : Member ? Member->getMemberDecl()
                           : Call   ? Call->getDirectCallee()
                                    : nullptr;
  if (riskAt(Ctx, Use) == MacroRisk::DefinedOtherwise ||
      isTypedOtherwise(Ctx, Value.getType(), Use) ||
      (Named && isDeclaredOtherwise(Ctx, *Named, Use, How)))
    return true;
  const auto *Variable = dyn_cast_or_null<VarDecl>(Named);
  const Expr *Initial = Variable ? Variable->getInit() : nullptr;
  if (Initial && Ctx.Text.isBefore(Initial->getEndLoc(), Use) &&
      (How == Differs::InTypeOrValue ||
       Variable->getType()->getContainedAutoType()))
    return variesByBuild(Ctx, *Initial, How);
  return isa<ParenExpr, ImplicitCastExpr, UnaryOperator, BinaryOperator,
             ConditionalOperator>(Value) &&
         llvm::any_of(Value.children(), [&](const Stmt *Child) {
           return variesByBuild(Ctx, *cast<Expr>(Child), How);
         });
}

MacroRisk riskAt(const FixContext &Ctx, SourceLocation Token) {
  const SourceManager &Files = Ctx.AST.getSourceManager();
  const SourceLocation Use = Files.getFileLoc(Token);
  MacroRisk Worst = MacroRisk::None;
  for (; Token.isMacroID(); Token = Files.getImmediateMacroCallerLoc(Token)) {
    if (Files.isMacroArgExpansion(Token))
      continue;
    const StringRef Name =
        Lexer::getImmediateMacroName(Token, Files, Ctx.AST.getLangOpts());
    const SourceLocation Body = Files.getSpellingLoc(Token);
    if (Ctx.Libraries.contains(Body))
      continue;
    if (Ctx.namesAround(Body).Definitions.lookup(Name) > 1 ||
        isInChosenHeader(Ctx, Body, Use))
      return MacroRisk::DefinedOtherwise;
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
