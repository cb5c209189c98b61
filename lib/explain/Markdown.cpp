// Writes a page as Markdown, in which its text stays text.

#include "explain/Page.h"
#include "kb/Text.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

using Kind = Block::Kind;

/// Text on one line, with nothing in it that is markup but its code spans.
std::string escaped(StringRef Raw) {
  std::string Line = kb::printable(Raw.trim());
  std::replace(Line.begin(), Line.end(), '\n', ' ');
  const StringRef Text = Line;
  // At the start of a line these would begin a list or a rule.
  const size_t Marker = Text.find_first_not_of("0123456789");
  const StringRef Markers = Marker == 0 ? "-+" : ".)";
  std::string Result;
  for (size_t At = 0; At < Text.size();) {
    const char Letter = Text[At];
    size_t End = At + 1;
    bool Plain = !StringRef("\\*[]<>#&~$|").contains(Letter) &&
                 !(At == Marker && Markers.contains(Letter));
    if (Letter == '`') {
      const size_t Close = Text.find('`', End);
      Plain = Close != StringRef::npos && Close > End &&
              !Text.substr(Close).starts_with("``") &&
              !Text.take_front(At).ends_with("`");
      End = Plain ? Close + 1 : End;
    } else if (Letter == '_') {
      // Inside a word, underscores are not emphasis.
      const size_t After = Text.find_first_not_of('_', At);
      Plain = At > 0 && isAlnum(Text[At - 1]) && After != StringRef::npos &&
              isAlnum(Text[After]);
      End = Plain ? After : End;
    }
    Result += Plain ? "" : "\\";
    Result += Text.slice(At, End);
    At = End;
  }
  return Result;
}

void printCode(const Block &Code, unsigned Indent, raw_ostream &Out) {
  const std::string Text = kb::printable(StringRef(Code.Text).rtrim());
  std::string Fence = "```";
  while (StringRef(Text).contains(Fence))
    Fence += Fence;
  Out.indent(Indent) << Fence << Code.Target << '\n';
  for (const StringRef Line : split(Text, '\n'))
    Out.indent(Line.empty() ? 0 : Indent) << Line << '\n';
  Out.indent(Indent) << Fence << '\n';
}

} // namespace

void printMarkdown(const Page &Blocks, raw_ostream &Out) {
  const Block *Before = nullptr;
  for (const Block &Each : Blocks) {
    if (Before && (Before->Is != Kind::Item || Each.Is != Kind::Item))
      Out << '\n';
    Before = &Each;
    const unsigned Indent = Each.Nested ? 2 : 0;
    switch (Each.Is) {
    case Kind::Title:
      Out << "# " << escaped(Each.Text) << '\n';
      break;
    case Kind::Heading:
      Out << "## " << escaped(Each.Text) << '\n';
      break;
    case Kind::Paragraph:
      Out.indent(Indent) << escaped(Each.Text) << '\n';
      break;
    case Kind::Item:
      if (Each.Target.empty())
        Out << "- " << escaped(Each.Text) << '\n';
      else
        Out << "- [" << escaped(Each.Text) << "](" << Each.Target << ")\n";
      break;
    case Kind::Code:
      printCode(Each, Indent, Out);
      break;
    }
  }
}

} // namespace cuda_tidy::explain
