#include "fix/Patch.h"

#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace clang;

namespace cuda_tidy::fix {

/// Parts of Code, which must end in a NUL.
static std::vector<StringRef> tokensOf(StringRef Code,
                                       const LangOptions &Language) {
  Lexer Raw(SourceLocation(), Language, Code.begin(), Code.begin(), Code.end());
  std::vector<StringRef> Tokens;
  for (Token Next; Raw.LexFromRawLexer(Next), Next.isNot(tok::eof);)
    Tokens.emplace_back(Raw.getBufferLocation() - Next.getLength(),
                        Next.getLength());
  return Tokens;
}

/// The positions, in each, of a longest common subsequence.
static std::vector<std::pair<size_t, size_t>>
commonTokens(ArrayRef<StringRef> Old, ArrayRef<StringRef> New) {
  std::vector Longest(Old.size() + 1, std::vector<unsigned>(New.size() + 1));
  for (size_t I = Old.size(); I-- > 0;)
    for (size_t J = New.size(); J-- > 0;)
      Longest[I][J] = Old[I] == New[J]
                          ? Longest[I + 1][J + 1] + 1
                          : std::max(Longest[I + 1][J], Longest[I][J + 1]);
  std::vector<std::pair<size_t, size_t>> Common;
  for (size_t I = 0, J = 0; Longest[I][J] > 0;)
    if (Old[I] == New[J])
      Common.emplace_back(I++, J++);
    else
      ++(Longest[I + 1][J] >= Longest[I][J + 1] ? I : J);
  return Common;
}

unsigned Edit::rank() const {
  using enum Turn;
  constexpr Turn InOrder[] = {EndsStatement, ClosesBlock, OpensBlock,
                              AddsLines,     Inserts,     Replaces};
  return llvm::find(InOrder, Goes) - std::begin(InOrder);
}

bool Edit::conflictsWith(const Edit &Other) const {
  // Two casts of one operand have no right order.
  if (Goes == Turn::Inserts && Other.Goes == Turn::Inserts &&
      Range.getBegin() == Other.Range.getBegin())
    return Text != Other.Text;
  return !(*this == Other) && Range.getBegin() < Other.Range.getEnd() &&
         Other.Range.getBegin() < Range.getEnd();
}

Patch &Patch::invalidate() {
  Invalid = true;
  return *this;
}

void Patch::add(Edit New) {
  const auto RangeAt = [&](unsigned Position) {
    return std::pair(Edits[Position].Range.getBegin(),
                     Edits[Position].Range.getEnd());
  };
  const SourceLocation Begin = New.Range.getBegin(), End = New.Range.getEnd();
  // The edits of a valid patch do not overlap, so of those that begin earlier
  // only the last can reach this one.
  auto Near = llvm::partition_point(
      ByRange, [&](unsigned Each) { return RangeAt(Each).first < Begin; });
  if (Near != ByRange.begin())
    --Near;
  bool Conflicts = false;
  for (; Near != ByRange.end() && RangeAt(*Near).first <= End; ++Near) {
    if (Edits[*Near] == New)
      return;
    Conflicts |= Edits[*Near].conflictsWith(New);
  }
  Invalid |= Conflicts;
  ByRange.insert(llvm::partition_point(ByRange,
                                       [&](unsigned Each) {
                                         return RangeAt(Each) <=
                                                std::pair(Begin, End);
                                       }),
                 Edits.size());
  Edits.push_back(std::move(New));
}

Patch &Patch::add(const Patch &More) {
  Invalid |= More.Invalid;
  for (const Edit &Each : More.Edits)
    add(Each);
  return *this;
}

void Patch::insertAt(SourceLocation Place, StringRef What, Edit::Turn Goes) {
  if (!What.empty())
    add({CharSourceRange::getCharRange(Place, Place), What.str(), Goes});
}

void Patch::rewrite(CharSourceRange Range, const std::string &With) {
  const LangOptions &Language = Text->Context.getLangOpts();
  const std::string Was =
      Lexer::getSourceText(Range, Text->Context.getSourceManager(), Language)
          .str();
  if (!StringRef(Was).contains("/*") && !StringRef(Was).contains("//") &&
      llvm::json::isUTF8(Was))
    return add({Range, With});

  // Comments must stay, and no report can quote a string that is not UTF-8, so
  // only the tokens that differ are touched.
  std::vector<StringRef> Old = tokensOf(Was, Language),
                         New = tokensOf(With, Language);
  std::vector<std::pair<size_t, size_t>> Kept = commonTokens(Old, New);
  Kept.emplace_back(Old.size(), New.size());
  const auto Locate = [&](const char *Letter) {
    return Range.getBegin().getLocWithOffset(Letter - Was.data());
  };
  size_t I = 0, J = 0;
  for (const auto [OldEnd, NewEnd] : Kept) {
    const char *From = J > 0 ? New[J - 1].end() : With.data();
    const char *To =
        NewEnd < New.size() ? New[NewEnd].begin() : StringRef(With).end();
    StringRef Added(From, To - From);
    const char *Previous = I > 0 ? Old[I - 1].end() : Was.data();
    const char *Start = I < OldEnd ? Old[I].begin() : Previous;
    if (Start != Was.data() && llvm::isSpace(Start[-1]))
      Added = Added.ltrim();
    if (llvm::isSpace(*(I < OldEnd ? Old[OldEnd - 1].end() : Previous)))
      Added = Added.rtrim();
    if (I == OldEnd && J < NewEnd)
      insertAt(Locate(Start), Added);
    for (; I < OldEnd; ++I) {
      const char *End = Old[I].end();
      // The spaces between two dropped tokens go with them.
      if (I + 1 < OldEnd &&
          StringRef(End).ltrim(' ').data() == Old[I + 1].data())
        continue;
      add({CharSourceRange::getCharRange(Locate(Start), Locate(End)),
           std::exchange(Added, "").str()});
      Start = I + 1 < OldEnd ? Old[I + 1].begin() : End;
    }
    std::tie(I, J) = std::pair(OldEnd + 1, NewEnd + 1);
  }
}

Patch &Patch::replace(SourceRange Tokens, StringRef With) {
  const std::optional<CharSourceRange> Range = Text->rangeOf(Tokens);
  if (!Range)
    return invalidate();
  rewrite(*Range, With.str());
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
    return invalidate();
  insertAt(Range->getBegin(), Before);
  insertAt(Range->getEnd(), After);
  return *this;
}

Patch &Patch::unwrap(const Expr &Outer, const Expr &Inner, StringRef Before,
                     StringRef After) {
  const std::optional<CharSourceRange> Whole = Text->rangeOf(
                                           Outer.getSourceRange()),
                                       Kept = Text->rangeOf(
                                           Inner.getSourceRange());
  if (!Whole || !Kept)
    return invalidate();
  // "return(int)n" must not become one word.
  const char *Start =
      Text->Context.getSourceManager().getCharacterData(Whole->getBegin());
  rewrite(CharSourceRange::getCharRange(Whole->getBegin(), Kept->getBegin()),
          Before.empty() && llvm::isAlnum(Start[-1]) ? " " : Before.str());
  if (Kept->getEnd() != Whole->getEnd() || !After.empty())
    rewrite(CharSourceRange::getCharRange(Kept->getEnd(), Whole->getEnd()),
            After.str());
  return *this;
}

Patch &Patch::insert(SourceLocation BeforeToken, StringRef What) {
  const std::optional<CharSourceRange> Range = Text->rangeOf(BeforeToken);
  if (!Range)
    return invalidate();
  insertAt(Range->getBegin(), What);
  return *this;
}

/// They are edits of their own, so that several additions share one pair.
void Patch::addBraces(SourceLocation Begin, SourceLocation End) {
  const SourceManager &Sources = Text->Context.getSourceManager();
  const StringRef Whole = Text->fileAround(Begin);
  const size_t Offset = Sources.getFileOffset(Begin);
  const StringRef Head = Whole.take_front(Offset).rtrim();
  const StringRef HeadLine = Head.substr(Head.find_last_of("\r\n") + 1).ltrim();
  const StringRef Rest =
      Whole.substr(Sources.getFileOffset(End)).take_until([](char Letter) {
        return Letter == '\r' || Letter == '\n';
      });
  const bool HasOwnLine =
      Whole.slice(Head.size(), Offset).find_first_of("\r\n") !=
          StringRef::npos &&
      !HeadLine.contains("//") && !HeadLine.starts_with("#") &&
      (Head.ends_with(")") || Head.ends_with("else")) &&
      (Rest.trim().empty() || Rest.ltrim().starts_with("//"));
  if (!HasOwnLine) {
    insertAt(End, " }", Edit::Turn::ClosesBlock);
    insertAt(Begin, "{ ", Edit::Turn::OpensBlock);
    return;
  }
  const SourceLocation HeadEnd = Begin.getLocWithOffset(
      static_cast<int>(Head.size()) - static_cast<int>(Offset));
  insertAt(End.getLocWithOffset(Rest.rtrim().size()),
           Text->newLineAt(HeadEnd.getLocWithOffset(-1)) + "}",
           Edit::Turn::ClosesBlock);
  insertAt(HeadEnd, " {", Edit::Turn::OpensBlock);
}

Patch &Patch::addStatements(const Stmt &Around, bool InBlock, StringRef Before,
                            StringRef After) {
  const std::optional<CharSourceRange> Range =
      Text->rangeOf(Around.getSourceRange());
  if (!Range)
    return invalidate();
  const SourceManager &Sources = Text->Context.getSourceManager();
  const bool StartsLine =
      Text->fileAround(Range->getBegin())
          .take_front(Sources.getFileOffset(Range->getBegin()))
          .rtrim(" \t")
          .take_back()
          .find_first_of("\r\n") == 0;
  const std::string Break =
      StartsLine ? Text->newLineAt(Range->getBegin()) : " ";
  if (!InBlock || !After.empty()) {
    const StringRef Rest = Text->fileAround(Range->getEnd())
                               .substr(Sources.getFileOffset(Range->getEnd()));
    const StringRef Next = Rest.ltrim();
    const bool Unended = Next.starts_with(";");
    if (isa<Expr, ReturnStmt>(Around) && !Unended)
      return invalidate();
    const SourceLocation End = Range->getEnd().getLocWithOffset(
        Unended ? Rest.size() - Next.size() + 1 : 0);
    insertAt(End, After.empty() ? "" : Break + After.str(),
             Edit::Turn::EndsStatement);
    if (!InBlock)
      addBraces(Range->getBegin(), End);
  }
  insertAt(Range->getBegin(), Before.empty() ? "" : Before.str() + Break,
           Edit::Turn::AddsLines);
  return *this;
}

Patch &Patch::retype(const NamedDecl &Declaration, StringRef Type) {
  const auto *Declared = dyn_cast<DeclaratorDecl>(&Declaration);
  if (!Declared || !Declared->getTypeSourceInfo())
    return invalidate();
  TypeLoc Written = Declared->getTypeSourceInfo()->getTypeLoc();
  if (const auto *Function = dyn_cast<FunctionDecl>(Declared))
    Written = Function->getFunctionTypeLoc()
                  ? Function->getFunctionTypeLoc().getReturnLoc()
                  : TypeLoc();
  while (Written && Written.getUnqualifiedLoc().getAs<ArrayTypeLoc>())
    Written = Written.getUnqualifiedLoc().getAs<ArrayTypeLoc>().getElementLoc();
  if (!Written)
    return invalidate();
  const std::optional<CharSourceRange> Range =
      Text->rangeOf(Written.getUnqualifiedLoc().getSourceRange());
  if (!Range)
    return invalidate();
  // "unsigned const int" has its qualifier in the middle.
  const std::string Old =
      Lexer::getSourceText(*Range, Text->Context.getSourceManager(),
                           Text->Context.getLangOpts())
          .str();
  const bool HoldsConst =
      llvm::is_contained(tokensOf(Old, Text->Context.getLangOpts()), "const");
  rewrite(*Range, (HoldsConst ? "const " : "") + Type.str());
  return *this;
}

Patch &Patch::include(StringRef Header, SourceLocation NeededAt) {
  const SourceManager &Sources = Text->Context.getSourceManager();
  const auto [File, Limit] =
      Sources.getDecomposedLoc(Sources.getFileLoc(NeededAt));
  const StringRef Whole = Text->fileAround(NeededAt);
  // <climits> and <limits.h> give the same macros.
  const bool OnlyMacros =
      llvm::is_contained({"<climits>", "<cstdint>", "<cassert>"}, Header);
  const std::string InC =
      ("<" + Header.drop_front(2).drop_back() + ".h>").str();
  for (const StringRef Line : Text->directivesAround(NeededAt))
    if (Line.data() < Whole.data() + Limit &&
        (Line.contains(Header) || (OnlyMacros && Line.contains(InC))))
      return *this;
  // After the last of the outermost #includes in the file's opening directives.
  size_t Best = Whole.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  int Depth = 0, BestDepth = 1;
  const size_t Opening = std::min<size_t>(
      Limit, Lexer::ComputePreamble(Whole, Text->Context.getLangOpts()).Size);
  for (size_t Start = Best; Start < Opening;) {
    size_t End = std::min(Whole.find_first_of("\r\n", Start), Whole.size() - 1);
    End += Whole.substr(End).starts_with("\r\n") ? 2 : 1;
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
  const SourceLocation Place = Sources.getComposedLoc(File, Best);
  insertAt(Place, ("#include " + Header + Text->lineEndAt(Place)).str(),
           Edit::Turn::AddsLines);
  return *this;
}

} // namespace cuda_tidy::fix
