#include "fix/Patch.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::fix {

Patch &Patch::spoil() {
  Spoiled = true;
  return *this;
}

void Patch::add(Edit New) {
  if (llvm::is_contained(Edits, New))
    return;
  for (const Edit &Old : Edits)
    Spoiled |= Old.Range.getBegin() < New.Range.getEnd() &&
               New.Range.getBegin() < Old.Range.getEnd();
  Edits.push_back(std::move(New));
}

Patch &Patch::add(const Patch &More) {
  Spoiled |= More.Spoiled;
  for (const Edit &Each : More.Edits)
    add(Each);
  return *this;
}

void Patch::insertAt(SourceLocation Place, StringRef What, Edit::Turn Goes) {
  if (!What.empty())
    add({CharSourceRange::getCharRange(Place, Place), What.str(), Goes});
}

Patch &Patch::replace(SourceRange Tokens, StringRef With) {
  const std::optional<CharSourceRange> Range = Text->rangeOf(Tokens);
  if (!Range)
    return spoil();
  add({*Range, With.str()});
  return *this;
}

Patch &Patch::replace(const Expr &Old, StringRef With) {
  return Text->text(Old) == With ? *this : replace(Old.getSourceRange(), With);
}

Patch &Patch::surround(const Expr &Inner, StringRef Before, StringRef After,
                       bool InMacroBody) {
  const std::optional<CharSourceRange> Range =
      InMacroBody ? Text->spellingOf(Inner.getSourceRange())
                  : Text->rangeOf(Inner.getSourceRange());
  if (!Range)
    return spoil();
  insertAt(Range->getBegin(), Before);
  insertAt(Range->getEnd(), After);
  return *this;
}

Patch &Patch::insert(SourceLocation BeforeToken, StringRef What) {
  const std::optional<CharSourceRange> Range = Text->rangeOf(BeforeToken);
  if (!Range)
    return spoil();
  insertAt(Range->getBegin(), What);
  return *this;
}

Patch &Patch::addStatements(const Stmt &Around, bool InBlock, StringRef Before,
                            StringRef After) {
  const std::optional<CharSourceRange> Range =
      Text->rangeOf(Around.getSourceRange());
  if (!Range)
    return spoil();
  const SourceManager &Sources = Text->Context.getSourceManager();
  const std::string Break = Text->newLineAt(Range->getBegin());
  if (!InBlock || !After.empty()) {
    const StringRef Rest = Text->fileAround(Range->getEnd())
                               .substr(Sources.getFileOffset(Range->getEnd()));
    const StringRef Next = Rest.ltrim();
    const bool Unended = Next.starts_with(";");
    if (isa<Expr, ReturnStmt>(Around) && !Unended)
      return spoil();
    const SourceLocation End = Range->getEnd().getLocWithOffset(
        Unended ? Rest.size() - Next.size() + 1 : 0);
    insertAt(End, After.empty() ? "" : Break + After.str(),
             Edit::Turn::EndsStatement);
    // Edits of their own, so that several additions share one pair of braces.
    insertAt(End, InBlock ? "" : " }", Edit::Turn::ClosesBlock);
    insertAt(Range->getBegin(), InBlock ? "" : "{ ", Edit::Turn::OpensBlock);
  }
  insertAt(Range->getBegin(), Before.empty() ? "" : Before.str() + Break,
           Edit::Turn::AddsLines);
  return *this;
}

Patch &Patch::retype(const NamedDecl &Declaration, StringRef Type) {
  const auto *Declared = dyn_cast<DeclaratorDecl>(&Declaration);
  if (!Declared || !Declared->getTypeSourceInfo())
    return spoil();
  TypeLoc Written = Declared->getTypeSourceInfo()->getTypeLoc();
  if (const auto *Function = dyn_cast<FunctionDecl>(Declared))
    Written = Function->getFunctionTypeLoc()
                  ? Function->getFunctionTypeLoc().getReturnLoc()
                  : TypeLoc();
  while (Written && Written.getUnqualifiedLoc().getAs<ArrayTypeLoc>())
    Written = Written.getUnqualifiedLoc().getAs<ArrayTypeLoc>().getElementLoc();
  if (!Written)
    return spoil();
  const std::optional<CharSourceRange> Range =
      Text->rangeOf(Written.getUnqualifiedLoc().getSourceRange());
  if (!Range)
    return spoil();
  // "unsigned const int" has its qualifier in the middle.
  const StringRef Old = Lexer::getSourceText(
      *Range, Text->Context.getSourceManager(), Text->Context.getLangOpts());
  add({*Range, (Old.contains(" const ") ? "const " : "") + Type.str()});
  return *this;
}

Patch &Patch::include(StringRef Header, SourceLocation NeededAt) {
  const SourceManager &Sources = Text->Context.getSourceManager();
  const auto [File, Limit] =
      Sources.getDecomposedLoc(Sources.getFileLoc(NeededAt));
  const StringRef Whole = Text->fileAround(NeededAt);
  for (const StringRef Line : llvm::split(Whole.take_front(Limit), '\n'))
    if (Line.ltrim(" \t\xEF\xBB\xBF").starts_with("#") && Line.contains(Header))
      return *this;
  // After the last of the outermost #includes in the file's opening directives.
  size_t Best = Whole.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  int Depth = 0, BestDepth = 1;
  const size_t Opening = std::min<size_t>(
      Limit, Lexer::ComputePreamble(Whole, Text->Context.getLangOpts()).Size);
  for (size_t Start = Best; Start < Opening;) {
    const size_t End = std::min(Whole.find('\n', Start), Whole.size() - 1) + 1;
    StringRef Line = Whole.slice(Start, End).ltrim();
    Start = End;
    if (!Line.consume_front("#"))
      continue;
    Line = Line.ltrim();
    Depth += Line.starts_with("if") - Line.starts_with("endif");
    // Only an include guard is still open where the directives end.
    const bool Includes = Line.starts_with("include") && Depth <= BestDepth &&
                          !Line.contains("/*");
    if (Includes || (Line.starts_with("endif") && Depth < BestDepth))
      std::tie(Best, BestDepth) = std::pair(End, Depth);
  }
  insertAt(Sources.getComposedLoc(File, Best),
           ("#include " + Header + Whole.detectEOL()).str(),
           Edit::Turn::AddsLines);
  return *this;
}

} // namespace cuda_tidy::fix
