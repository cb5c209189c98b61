#include "driver/lint/Dialect.h"

#include "clang/Basic/AllDiagnostics.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace llvm;

namespace cuda_tidy::driver {
namespace {

using Range = std::pair<size_t, size_t>;
constexpr size_t None = StringRef::npos;

/// A shared variable with a constructor becomes a local one.
SmallVector<Range> sharedSpecifiers(StringRef Text, size_t Name) {
  const size_t Start = Text.find_last_of(";{}", Name) + 1;
  const StringRef Declaration = Text.slice(Start, Text.find(';', Name));
  SmallVector<Range> Found;
  // nvcc refuses an initialiser too.
  for (const StringRef Word : {"__shared__", "static"})
    if (const size_t At = Declaration.take_front(Name - Start).rfind(Word);
        At != None && !Declaration.substr(Name - Start).contains('='))
      Found.emplace_back(Start + At, Word.size());
  return Found;
}

/// The sign before each special register, in the rest of the instructions.
SmallVector<Range> singlePercentSigns(StringRef Text, size_t Letter) {
  SmallVector<Range> Found;
  bool IsQuoted = true;
  for (size_t At = Text.rfind('%', Letter + 1);
       At != None && At + 2 < Text.size() &&
       (IsQuoted || !StringRef(":)").contains(Text[At]));
       ++At) {
    IsQuoted ^= Text[At] == '"';
    if (Text[At] == '\\' || Text.substr(At).starts_with("%%"))
      ++At;
    else if (Text[At] == '%' && isAlpha(Text[At + 1]) && !isDigit(Text[At + 2]))
      Found.emplace_back(At, 1);
  }
  return Found;
}

/// Only there does a string stand before a parenthesis, as in "r"(x).
bool isAsmOperand(StringRef Text, size_t Quote) {
  return Quote > 0 && Text[Quote] == '"' &&
         Text.substr(Quote + 1).split('"').second.ltrim().starts_with("(");
}

/// The blank before each operand of an "asm" that follows another with no
/// comma.
SmallVector<size_t> missingCommas(StringRef Text, size_t Quote) {
  SmallVector<size_t> Found;
  const size_t End = std::min(Text.find(';', Quote), Text.size());
  for (size_t At = Quote; At < End; ++At)
    if (Text[At] == '"' && Text[At - 1] == ' ' &&
        Text.take_front(At).rtrim().ends_with(")"))
      Found.push_back(At - 1);
  return Found;
}

SmallVector<Range> arrayInitialiser(StringRef Text, size_t Length) {
  const size_t Brace = Text.find_first_of("{;", Length);
  if (Brace == None || Text[Brace] != '{')
    return {};
  const StringRef Before = Text.take_front(Brace).rtrim();
  const size_t Start = Before.ends_with("=") ? Before.size() - 1 : Brace;
  int Depth = 0;
  for (size_t At = Brace; At < Text.size(); ++At) {
    Depth += (Text[At] == '{') - (Text[At] == '}');
    if (Depth == 0)
      return {{Start, At + 1 - Start}};
  }
  return {};
}

void insertWord(Preprocessor &Reader, StringRef Word, SourceLocation At) {
  auto New = std::make_unique<Token[]>(1);
  IdentifierInfo *Name = Reader.getIdentifierInfo(Word);
  New[0].startToken();
  New[0].setKind(Name->getTokenID());
  New[0].setIdentifierInfo(Name);
  New[0].setLocation(At);
  Reader.EnterTokenStream(std::move(New), 1, /*DisableMacroExpansion=*/true,
                          /*IsReinject=*/false);
}

} // namespace

void DialectRepairs::notice(const Diagnostic &Error) {
  if (!Error.hasSourceManager() || Error.getLocation().isInvalid())
    return;
  const SourceManager &Sources = Error.getSourceManager();
  // These two span the name of a template whose "<" was read as "less than".
  const bool SpansName =
      is_contained<unsigned>(
          {diag::err_ovl_unresolvable, diag::err_bound_member_function},
          Error.getID()) &&
      Error.getNumRanges() > 0;
  const SourceLocation At = Sources.getSpellingLoc(
      SpansName ? Error.getRange(0).getEnd() : Error.getLocation());
  if (At.isInvalid())
    return;
  const std::string File = Sources.getFilename(At).str();
  const auto [Id, Offset] = Sources.getDecomposedLoc(At);
  const StringRef Text = Sources.getBufferData(Id);
  if (File.empty() || Offset >= Text.size())
    return;

  SmallVector<Range> Refused;
  switch (Error.getID()) {
  case diag::err_expected_expression:
    if (Text[Offset] == '{' &&
        Text.slice(Offset, Text.find(';', Offset)).contains(">>>"))
      HasNew |= !std::exchange(HasBracedLaunch, true);
    return;
  case diag::err_ovl_unresolvable:
  case diag::err_bound_member_function:
    if (!Text.substr(Offset)
             .drop_while([](char Each) { return isAlnum(Each) || Each == '_'; })
             .ltrim()
             .starts_with("<"))
      return;
    [[fallthrough]];
  case diag::err_template_kw_missing:
  case diag::err_missing_dependent_template_keyword:
    HasNew |= Templates.emplace(File, Offset).second;
    return;
  case diag::err_expected:
    if (isAsmOperand(Text, Offset))
      for (const size_t Blank : missingCommas(Text, Offset))
        HasNew |=
            std::exchange(Repaired.try_emplace(File, Text).first->second[Blank],
                          ',') != ',';
    return;
  case diag::err_shared_var_init:
    Refused = sharedSpecifiers(Text, Offset);
    break;
  case diag::err_asm_invalid_escape:
    Refused = singlePercentSigns(Text, Offset);
    break;
  case diag::err_variable_object_no_init:
    Refused = arrayInitialiser(Text, Offset);
    break;
  default:
    return;
  }
  for (const auto [Start, Length] : Refused)
    for (char &Each : MutableArrayRef(
             Repaired.try_emplace(File, Text).first->second.data() + Start,
             Length))
      if (!isSpace(Each) && Each != '\\') {
        Each = ' ';
        HasNew = true;
      }
}

void DialectRepairs::applyTo(Preprocessor &Reader) const {
  SourceManager &Sources = Reader.getSourceManager();
  for (const auto &[File, Text] : Repaired)
    if (const auto Entry = Reader.getFileManager().getOptionalFileRef(File))
      Sources.overrideFileContents(*Entry,
                                   MemoryBuffer::getMemBufferCopy(Text, File));
  if (Templates.empty() && !HasBracedLaunch)
    return;
  // How deep in brackets a launch's configuration is, or -1 outside one.
  Reader.setTokenWatcher([&, Depth = -1](const Token &Read) mutable {
    if (Read.isOneOf(tok::lesslessless, tok::greatergreatergreater))
      Depth = Read.is(tok::lesslessless) ? 0 : -1;
    else if (Depth >= 0)
      Depth += Read.isOneOf(tok::l_paren, tok::l_brace) -
               Read.isOneOf(tok::r_paren, tok::r_brace);
    const bool BeginsExtent =
        Depth == 0 && Read.isOneOf(tok::lesslessless, tok::comma);
    if (!BeginsExtent &&
        (Templates.empty() ||
         !Read.isOneOf(tok::coloncolon, tok::period, tok::arrow)))
      return;
    const std::optional<Token> Next =
        Lexer::findNextToken(Sources.getSpellingLoc(Read.getLocation()),
                             Sources, Reader.getLangOpts());
    if (!Next)
      return;
    const SourceLocation At = Next->getLocation();
    if (BeginsExtent && Next->is(tok::l_brace))
      insertWord(Reader, "dim3", Read.getLocation());
    else if (Templates.contains(
                 {Sources.getFilename(At).str(), Sources.getFileOffset(At)}))
      insertWord(Reader, "template", Read.getLocation());
  });
}

} // namespace cuda_tidy::driver
