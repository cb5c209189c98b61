// Lays a page out for a terminal.

#include "explain/Page.h"
#include "kb/Text.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Unicode.h"

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

using Kind = Block::Kind;

StringRef firstCharacter(StringRef Text) {
  return Text.take_front(
      Text.empty() ? 0 : getNumBytesForUTF8(*Text.bytes_begin()));
}

unsigned columns(StringRef Text) {
  const int Width = sys::unicode::columnWidthUTF8(Text);
  return Width < 0 ? Text.size() : Width;
}

/// Chinese has no spaces, and breaks between any two characters but next to
/// some punctuation.
bool mayBreakBetween(StringRef Before, StringRef After) {
  return (columns(Before) > 1 || columns(After) > 1) &&
         !StringRef("（“").contains(Before) &&
         !StringRef("，。、；：！？）”").contains(After);
}

/// Takes the text up to the next place where a line may end.
StringRef takeWord(StringRef &Text) {
  StringRef Rest = Text, Last;
  for (StringRef Next = firstCharacter(Rest);
       !Next.empty() && Next != " " &&
       (Last.empty() || !mayBreakBetween(Last, Next));
       Next = firstCharacter(Rest)) {
    Rest = Rest.substr(Next.size());
    Last = Next;
  }
  return std::exchange(Text, Rest).drop_back(Rest.size());
}

/// The first line's indent has been printed.
void printWrapped(StringRef Text, unsigned Indent, unsigned Width,
                  raw_ostream &Out) {
  unsigned Column = Indent;
  while (!Text.empty()) {
    const bool Spaced = Text.starts_with(" ");
    Text = Text.ltrim(' ');
    const StringRef Word = takeWord(Text);
    if (Column > Indent && Column + Spaced + columns(Word) > Width) {
      (Out << '\n').indent(Indent);
      Column = Indent;
    } else if (Spaced) {
      Out << ' ';
      ++Column;
    }
    Out << Word;
    Column += columns(Word);
  }
}

bool needsGap(const Block &Before, const Block &Next) {
  if (Before.Is == Kind::Heading)
    return false;
  return !(Next.Nested || Next.Is == Kind::Item) ||
         (Next.Is == Kind::Item && Before.Is != Kind::Item && !Before.Nested);
}

} // namespace

void printForTerminal(const Page &Blocks, unsigned Width, raw_ostream &Out) {
  const Block *Before = nullptr;
  unsigned Margin = 0;
  for (const Block &Each : Blocks) {
    if (Before && needsGap(*Before, Each))
      Out << '\n';
    Before = &Each;
    const std::string Text = kb::printable(StringRef(Each.Text).rtrim());
    const bool IsHeading = Each.Is == Kind::Title || Each.Is == Kind::Heading;
    const unsigned Indent =
        IsHeading ? 0 : Margin + (Each.Nested || Each.Is == Kind::Item ? 2 : 0);
    if (IsHeading) {
      Out.changeColor(raw_ostream::SAVEDCOLOR, /*Bold=*/true);
      Margin = Each.Is == Kind::Heading ? 2 : 0;
    }
    ListSeparator NewLine("\n");
    bool Bulleted = Each.Is == Kind::Item;
    for (const StringRef Line : split(Text, '\n')) {
      Out << NewLine;
      if (Line.empty())
        continue;
      if (Each.Is == Kind::Code) {
        Out.indent(Indent + 2) << Line;
        continue;
      }
      if (std::exchange(Bulleted, false))
        Out.indent(Margin) << "- ";
      else
        Out.indent(Indent);
      printWrapped(Line.trim(), Indent, Width, Out);
    }
    if (IsHeading)
      Out.resetColor();
    Out << '\n';
  }
}

} // namespace cuda_tidy::explain
