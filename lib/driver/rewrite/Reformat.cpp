#include "driver/rewrite/Reformat.h"

#include "driver/LineDiff.h"
#include "driver/RawTokens.h"
#include "driver/rewrite/FixPlan.h"
#include "clang/Format/Format.h"

using namespace llvm;

namespace cuda_tidy::driver {

/// The offsets just after each ";" and brace, and around each directive.
static std::vector<unsigned> statementEnds(StringRef Text) {
  std::vector<unsigned> Ends{0};
  RawTokens Tokens(Text);
  bool InDirective = false;
  unsigned Previous = 0;
  while (const std::optional<RawToken> Token = Tokens.next()) {
    if (Token->StartsLine &&
        (std::exchange(InDirective, Token->Text == "#") || InDirective))
      Ends.push_back(Previous);
    Previous = Token->Offset + Token->Text.size();
    if (!InDirective && is_contained({";", "{", "}"}, Token->Text))
      Ends.push_back(Previous);
  }
  Ends.push_back(Text.size());
  return Ends;
}

/// The changed lines, and the other lines of the statements that they are in.
static std::vector<clang::tooling::Range> changedStatements(StringRef OldText,
                                                            StringRef NewText) {
  const std::vector<StringRef> Lines = splitLines(NewText);
  const std::vector<unsigned> Ends = statementEnds(NewText);
  std::vector<clang::tooling::Range> Ranges;
  for (const Change &Each : diffLines(splitLines(OldText), Lines)) {
    if (Each.NewBegin == Each.NewEnd)
      continue;
    const unsigned First = Lines[Each.NewBegin].data() - NewText.data();
    const StringRef Last = Lines[Each.NewEnd - 1];
    const unsigned LastBegin = Last.data() - NewText.data();
    const unsigned Previous = upper_bound(Ends, First)[-1];
    // Not the rest of the line on which the statement before it ends.
    const unsigned Begin =
        Previous == 0 ? 0
                      : std::min<size_t>(
                            First, NewText.find_first_of("\r\n", Previous) + 1);
    const unsigned End = std::max<unsigned>(*upper_bound(Ends, LastBegin),
                                            LastBegin + Last.rtrim().size());
    Ranges.emplace_back(Begin, End - Begin);
  }
  return Ranges;
}

/// Moves a new #include to its place, if the file keeps them in order.
static std::string withIncludesSorted(const clang::format::FormatStyle &Style,
                                      StringRef Path, StringRef OldText,
                                      StringRef NewText) {
  const auto Sort = [&](StringRef Text) {
    return clang::format::sortIncludes(
        Style, Text, {clang::tooling::Range(0, Text.size())}, Path);
  };
  return Sort(OldText).empty()
             ? cantFail(applyAllReplacements(NewText, Sort(NewText)))
             : NewText.str();
}

Expected<std::string> reformatChanges(StringRef Path, StringRef OldText,
                                      StringRef NewText) {
  Expected<clang::format::FormatStyle> Style = clang::format::getStyle(
      "file", Path, "none", NewText, nullptr, /*AllowUnknownOptions=*/true);
  if (!Style)
    return Style.takeError();
  Style->BreakStringLiterals = Style->InsertBraces = Style->RemoveBracesLLVM =
      false;
  const SourceText File(withIncludesSorted(*Style, Path, OldText, NewText));
  const std::vector<clang::tooling::Range> Ranges =
      changedStatements(OldText, File.bytes());
  const auto IsSpace = [](StringRef Text) {
    return Text.ltrim(" \t\r\n\\").empty();
  };

  std::vector<Edit> Edits;
  for (const clang::tooling::Replacement &Each :
       clang::format::reformat(*Style, File.bytes(), Ranges, Path)) {
    const unsigned End = Each.getOffset() + Each.getLength();
    if (IsSpace(Each.getReplacementText()) &&
        IsSpace(File.bytes().slice(Each.getOffset(), End)) &&
        any_of(Ranges, [&](clang::tooling::Range In) {
          return In.getOffset() <= End && End < In.getOffset() + In.getLength();
        }))
      Edits.push_back({{"", Each.getOffset(), Each.getLength()},
                       Each.getReplacementText().str()});
  }
  return applyEdits(std::move(Edits), File);
}

} // namespace cuda_tidy::driver
