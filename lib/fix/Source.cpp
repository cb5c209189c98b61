#include "fix/Source.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace cuda_tidy::fix {

std::optional<CharSourceRange> Source::rangeOf(SourceRange Tokens) const {
  const SourceManager &Sources = Context.getSourceManager();
  if (Tokens.isInvalid())
    return std::nullopt;
  const CharSourceRange Range = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Tokens), Sources, Context.getLangOpts());
  if (Range.isInvalid() || Sources.isInSystemHeader(Range.getBegin()))
    return std::nullopt;
  return Range;
}

std::optional<CharSourceRange> Source::spellingOf(SourceRange Tokens) const {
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

std::string Source::text(const Expr &Expression) const {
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

static bool bindsTightly(const Expr &Expression) {
  const Expr *Written = Expression.IgnoreImplicit();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Written))
    return llvm::is_contained({OO_Call, OO_Subscript, OO_Arrow},
                              Operator->getOperator());
  return !isa<BinaryOperator, AbstractConditionalOperator, UnaryOperator,
              CStyleCastExpr>(Written);
}

std::string Source::operand(const Expr &Expression) const {
  return bindsTightly(Expression) ? text(Expression)
                                  : "(" + text(Expression) + ")";
}

StringRef Source::fileAround(SourceLocation Place) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Sources.getBufferData(Sources.getFileID(Sources.getFileLoc(Place)));
}

StringRef Source::lineEndAt(SourceLocation Place) const {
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

std::string Source::newLineAt(SourceLocation Place) const {
  const SourceManager &Sources = Context.getSourceManager();
  return (lineEndAt(Place) +
          Lexer::getIndentationForLine(Sources.getFileLoc(Place), Sources))
      .str();
}

bool Source::isBefore(SourceLocation Left, SourceLocation Right) const {
  return Left.isValid() && Right.isValid() &&
         Context.getSourceManager().isBeforeInTranslationUnit(Left, Right);
}

bool Source::isDeclared(StringRef Name, SourceLocation Before) const {
  return llvm::any_of(
      Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)),
      [&](const NamedDecl *Found) {
        const Decl *First = Found->getCanonicalDecl();
        return !Found->isImplicit() && isBefore(First->getLocation(), Before);
      });
}

size_t Source::countIn(SourceLocation Place, StringRef Text) const {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [Slot, IsNew] = Counts.try_emplace(
      {Sources.getFileID(Sources.getFileLoc(Place)), Text.str()});
  if (IsNew)
    Slot->second = fileAround(Place).count(Text);
  return Slot->second;
}

std::string Source::wideType(bool Signed, SourceLocation Place) const {
  const bool WideSize = Context.getTypeSize(Context.getSizeType()) >= 64;
  const std::string Name = Signed     ? "int64_t"
                           : WideSize ? "size_t"
                                      : "uint64_t";
  // What this includer has declared before a header, the next may not have.
  const SourceManager &Sources = Context.getSourceManager();
  const bool IsShared =
      llvm::is_contained({".h", ".hh", ".hpp", ".hxx"},
                         llvm::sys::path::extension(
                             Sources.getFilename(Sources.getFileLoc(Place))));
  const bool HasItsOwn =
      countIn(Place, Name) > 0 ||
      countIn(Place, Name == "size_t" ? "#include <" : "stdint") > 0;
  if (!isDeclared(Name, Place) || (IsShared && !HasItsOwn) ||
      (Signed && countIn(Place, Name) == 0 && countIn(Place, "long long") > 0))
    return Signed ? "long long" : "unsigned long long";
  const bool Qualified =
      2 * countIn(Place, "std::" + Name) > countIn(Place, Name);
  return Qualified ? "std::" + Name : Name;
}

std::pair<std::string, std::string> Source::castAround(const Expr &Operand,
                                                       StringRef Type) const {
  const SourceLocation Place = Operand.getBeginLoc();
  const size_t OldStyle =
      countIn(Place, "(size_t)") + countIn(Place, "(int64_t)") +
      countIn(Place, "(long long)") + countIn(Place, "(float)") +
      countIn(Place, "*)") - countIn(Place, "sizeof(float)") -
      countIn(Place, "sizeof(size_t)") - countIn(Place, "sizeof(int64_t)");
  if (Context.getLangOpts().CPlusPlus &&
      OldStyle <= countIn(Place, "_cast<") + 1) {
    if (isa<ParenExpr>(Operand.IgnoreImplicit()))
      return {("static_cast<" + Type + ">").str(), ""};
    return {("static_cast<" + Type + ">(").str(), ")"};
  }
  const std::string Cast = ("(" + Type + ")").str();
  if (bindsTightly(Operand))
    return {Cast, ""};
  return {Cast + "(", ")"};
}

std::string fill(StringRef Pattern, ArrayRef<std::string> Words) {
  std::string Text;
  while (!Pattern.empty()) {
    if (Pattern.size() >= 3 && Pattern[0] == '{' && Pattern[2] == '}' &&
        llvm::isDigit(Pattern[1]) &&
        static_cast<size_t>(Pattern[1] - '0') < Words.size()) {
      Text += Words[Pattern[1] - '0'];
      Pattern = Pattern.drop_front(3);
    } else {
      Text += Pattern.front();
      Pattern = Pattern.drop_front();
    }
  }
  return Text;
}

} // namespace cuda_tidy::fix
