#include "lower/SourceReader.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace cuda_tidy::lower {

std::optional<CharSourceRange> SourceReader::rangeOf(SourceRange Tokens) const {
  const SourceManager &Sources = Context.getSourceManager();
  if (Tokens.isInvalid())
    return std::nullopt;
  const CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), Sources, Context.getLangOpts());
  if (Range.isInvalid() || Sources.isInSystemHeader(Range.getBegin()))
    return std::nullopt;
  return Range;
}

std::optional<CharSourceRange>
SourceReader::spellingOf(SourceRange Tokens) const {
  if (const std::optional<CharSourceRange> Range = rangeOf(Tokens))
    return Range;
  const SourceManager &Sources = Context.getSourceManager();
  const auto InBody = [&](SourceLocation Place) {
    while (Sources.isMacroArgExpansion(Place))
      Place = Sources.getImmediateSpellingLoc(Place);
    return Place;
  };
  const SourceLocation First = InBody(Tokens.getBegin()),
                       Last = InBody(Tokens.getEnd());
  if (!First.isMacroID() ||
      Sources.getFileID(First) != Sources.getFileID(Last) ||
      !Sources.getFileEntryForID(
          Sources.getFileID(Sources.getSpellingLoc(First))))
    return std::nullopt;
  return rangeOf({Sources.getSpellingLoc(First), Sources.getSpellingLoc(Last)});
}

SourceLocation SourceReader::placeOf(const Stmt &Written) const {
  if (const std::optional<CharSourceRange> Range =
          rangeOf(Written.getSourceRange()))
    return Range->getBegin();
  return Context.getSourceManager().getFileLoc(Written.getBeginLoc());
}

std::string SourceReader::text(const Expr &Expression) const {
  const Expr *Written = Expression.IgnoreImplicit();
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Written))
    Written = Default->getExpr();
  if (const auto *Arrow = dyn_cast<CXXOperatorCallExpr>(Written);
      Arrow && Arrow->getOperator() == OO_Arrow)
    Written = Arrow->getArg(0);
  std::string Text;
  const std::optional<CharSourceRange> Range =
      rangeOf(Written->getSourceRange());
  if (!Range) {
    llvm::raw_string_ostream Out(Text);
    PrintingPolicy Policy = Context.getPrintingPolicy();
    Policy.SuppressImplicitBase = true;
    Written->printPretty(Out, nullptr, Policy);
    return Text;
  }
  const std::string Raw =
      Lexer::getSourceText(*Range, Context.getSourceManager(),
                           Context.getLangOpts())
          .str();
  Lexer Tokens(Range->getBegin(), Context.getLangOpts(), Raw.data(), Raw.data(),
               Raw.data() + Raw.size());
  const char *Previous = Raw.data();
  for (Token Next; Tokens.LexFromRawLexer(Next), Next.isNot(tok::eof);) {
    const char *Start = Tokens.getBufferLocation() - Next.getLength();
    if (Start != Previous)
      Text += ' ';
    Text.append(Start, Next.getLength());
    Previous = Tokens.getBufferLocation();
  }
  return Text;
}

bool bindsTightly(const Expr &Expression) {
  const Expr *Written = Expression.IgnoreImplicit();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Written))
    return llvm::is_contained({OO_Call, OO_Subscript, OO_Arrow},
                              Operator->getOperator());
  return !isa<BinaryOperator, AbstractConditionalOperator, UnaryOperator,
              CStyleCastExpr>(Written);
}

std::string SourceReader::operand(const Expr &Expression) const {
  return bindsTightly(Expression) ? text(Expression)
                                  : "(" + text(Expression) + ")";
}

StringRef SourceReader::fileAround(SourceLocation Place) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Sources.getBufferData(Sources.getFileID(Sources.getFileLoc(Place)));
}

ArrayRef<StringRef> SourceReader::directivesAround(SourceLocation Place) const {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [Slot, IsNew] =
      Directives.try_emplace(Sources.getFileID(Sources.getFileLoc(Place)));
  if (IsNew) {
    llvm::SplitString(fileAround(Place), Slot->second, "\r\n");
    llvm::erase_if(Slot->second, [](StringRef Line) {
      return !Line.ltrim(" \t\xEF\xBB\xBF").starts_with("#");
    });
  }
  return Slot->second;
}

StringRef SourceReader::lineEndAt(SourceLocation Place) const {
  const SourceManager &Sources = Context.getSourceManager();
  const StringRef Whole = fileAround(Place);
  size_t End = Whole.find_first_of(
      "\r\n", Sources.getFileOffset(Sources.getFileLoc(Place)));
  if (End == StringRef::npos)
    End = Whole.find_last_of("\r\n");
  if (End == StringRef::npos)
    return "\n";
  const bool IsPair = Whole.substr(End).starts_with("\r\n") ||
                      Whole.take_front(End + 1).ends_with("\r\n");
  return IsPair ? "\r\n" : Whole.substr(End, 1);
}

std::string SourceReader::newLineAt(SourceLocation Place) const {
  const SourceManager &Sources = Context.getSourceManager();
  return (lineEndAt(Place) +
          Lexer::getIndentationForLine(Sources.getFileLoc(Place), Sources))
      .str();
}

bool SourceReader::isBefore(SourceLocation Left, SourceLocation Right) const {
  return Left.isValid() && Right.isValid() &&
         Context.getSourceManager().isBeforeInTranslationUnit(Left, Right);
}

bool SourceReader::isDeclared(StringRef Name, SourceLocation Before) const {
  return llvm::any_of(
      Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)),
      [&](const NamedDecl *Found) {
        const Decl *First = Found->getCanonicalDecl();
        return !Found->isImplicit() && isBefore(First->getLocation(), Before);
      });
}

} // namespace cuda_tidy::lower
