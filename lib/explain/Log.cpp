#include "explain/Log.h"

#include "explain/Decoration.h"
#include "kb/Text.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cuda_tidy::explain {

static bool endsLine(char Letter) { return Letter == '\n' || Letter == '\r'; }

Log::Log(StringRef Bytes) : Source(kb::asUtf8(Bytes, Converted)) {
  Folded.reserve(Source.size());
  std::string Buffer;
  for (size_t Offset = 0; Offset < Source.size();) {
    const RowStart Start{static_cast<uint32_t>(Offset),
                         static_cast<uint32_t>(Folded.size())};
    kb::appendFolded(readRow(Offset, Buffer), Folded);
    if (Folded.size() > Start.InFolded)
      Starts.push_back(Start);
  }
  Starts.push_back({static_cast<uint32_t>(Source.size()),
                    static_cast<uint32_t>(Folded.size())});
}

StringRef Log::readRow(size_t &Offset, std::string &Buffer) const {
  constexpr size_t MaxRowBytes = 400;
  const bool StartsLine = Offset == 0 || endsLine(Source[Offset - 1]);
  Buffer.clear();
  StringRef Rest = Source.substr(Offset);
  while (!Rest.empty()) {
    const StringRef Plain =
        Rest.take_front(MaxRowBytes - std::min(Buffer.size(), MaxRowBytes))
            .take_while(
                [](char Letter) { return Letter >= ' ' && Letter <= '~'; });
    Buffer += Plain;
    Rest = Rest.substr(Plain.size());
    if (Rest.empty())
      break;
    const char Next = Rest.front();
    if (endsLine(Next)) {
      Rest = Rest.drop_front();
      break;
    }
    const bool InsideCharacter = (Next & 0xC0) == 0x80;
    if (Buffer.size() >= MaxRowBytes + (InsideCharacter ? 3 : 0))
      break;
    if (Next == '\x1B') {
      Rest = Rest.substr(escapeLength(Rest));
    } else if (Rest.consume_front(kb::NoBreakSpace) ||
               Rest.consume_front("\t")) {
      Buffer += ' ';
    } else {
      if (static_cast<unsigned char>(Next) >= ' ')
        Buffer += Next;
      Rest = Rest.drop_front();
    }
  }
  Offset = Source.size() - Rest.size();
  return StartsLine ? undecorated(Buffer) : Buffer;
}

StringRef Log::folded(Rows Range) const {
  return folded().slice(Starts[Range.First].InFolded,
                        Starts[Range.End].InFolded);
}

Rows Log::rowsOf(StringRef Part) const {
  const auto After = [&](const char *Letter) -> size_t {
    return partition_point(Starts,
                           [&](RowStart Start) {
                             return Folded.data() + Start.InFolded <= Letter;
                           }) -
           Starts.begin();
  };
  return {After(Part.begin()) - 1, After(Part.end() - 1)};
}

std::string Log::textOf(Rows Range) const {
  std::string Text, Buffer;
  for (size_t Row = Range.First; Row < Range.End; ++Row) {
    size_t Offset = Starts[Row].InSource;
    if (Row > Range.First && endsLine(Source[Offset - 1]))
      Text += '\n';
    Text += readRow(Offset, Buffer);
  }
  return Text;
}

std::string Log::spelling(StringRef Part) const {
  const Rows Range = rowsOf(Part);
  std::string Text = textOf(Range);
  erase_if(Text, [](unsigned char Letter) { return Letter <= ' '; });
  return Text.substr(Part.begin() - folded(Range).begin(), Part.size());
}

Excerpt Log::excerpt(Rows Range) const {
  // A progress bar redraws one line with carriage returns.
  const char LineEnd = Source.contains('\n') ? '\n' : '\r';
  return {Source.take_front(Starts[Range.First].InSource).count(LineEnd) + 1,
          kb::printable(StringRef(textOf(Range)).trim())};
}

bool Log::matches(const kb::Pattern &Wanted, Rows Range) const {
  if (!Wanted.mayMatch(folded(Range)))
    return false;
  // Cleaning may trim a row, so even the cut in a long line ends a word.
  std::string Text;
  for (size_t Row = Range.First; Row < Range.End; ++Row)
    Text += textOf({Row, Row + 1}) + '\n';
  return Wanted.matches(Text);
}

std::optional<Rows> Log::find(const kb::Pattern &Wanted) const {
  // Each row is in many ranges, so first rule out the whole log, then blocks.
  if (!Wanted.mayMatch(folded()))
    return std::nullopt;
  constexpr size_t BlockRows = 32;
  for (size_t From = 0; From < size(); From += BlockRows) {
    const Rows Block{From - std::min(From, MaxWrap - 1),
                     std::min(size(), From + BlockRows)};
    if (!Wanted.mayMatch(folded(Block)))
      continue;
    for (size_t End = From + 1; End <= Block.End; ++End)
      for (size_t Count = 1; Count <= std::min(End, MaxWrap); ++Count)
        if (matches(Wanted, {End - Count, End}))
          return Rows{End - Count, End};
  }
  return std::nullopt;
}

} // namespace cuda_tidy::explain
