#include "explain/Decoration.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

constexpr StringLiteral BoxSide = "│";

/// "2025-03-01T10:00:00.123Z" or "10:00:00", as CI systems and loggers write.
bool consumeTime(StringRef &Text) {
  const StringRef Stamp = Text.take_while([](char Letter) {
    return isDigit(Letter) || StringRef("-:.,+TZ").contains(Letter);
  });
  if (Stamp.size() < 8 || !isDigit(Stamp.front()) ||
      (Stamp.count('-') < 2 && Stamp.count(':') < 2))
    return false;
  Text = Text.substr(Stamp.size());
  return true;
}

/// "[rank0]:" of torchrun, "[1,0]" of mpirun, or a time in brackets.
bool consumeBracket(StringRef &Text) {
  const size_t Close = Text.starts_with("[") ? Text.find(']') : StringRef::npos;
  if (Close == StringRef::npos)
    return false;
  StringRef Inside = Text.slice(1, Close);
  const StringRef Number = Inside.drop_while(
      [](char Letter) { return isLower(Letter) || Letter == ' '; });
  if (!consumeTime(Inside) &&
      (Number.empty() || !Number.ltrim("0123456789,").empty()))
    return false;
  Text = Text.substr(Close + 1);
  Text.consume_front(":");
  return true;
}

/// "(Worker pid=12)" of Ray and vLLM.
bool consumeProcess(StringRef &Text) {
  const auto [Inside, Rest] = Text.split(')');
  if (!Inside.starts_with("(") || !Inside.contains("pid="))
    return false;
  Text = Rest;
  return true;
}

/// "3: " of srun, or "node12: " of pdsh.
bool consumeLabel(StringRef &Text) {
  const StringRef Label = Text.take_while([](char Letter) {
    return isDigit(Letter) || isLower(Letter) || Letter == '-' || Letter == '.';
  });
  if (Label.empty() || !isDigit(Label.back()) ||
      !Text.substr(Label.size()).starts_with(": "))
    return false;
  Text = Text.substr(Label.size() + 1);
  return true;
}

bool consumeMark(StringRef &Text) {
  static constexpr StringLiteral Marks[] = {
      "<stdout>:", "<stderr>:", "=========", "E   ", "> ", BoxSide};
  return any_of(Marks,
                [&](StringRef Mark) { return Text.consume_front(Mark); });
}

} // namespace

size_t escapeLength(StringRef Text) {
  StringRef Rest = Text.drop_front();
  const auto DropFrom = [&](char First, char Last) {
    Rest = Rest.drop_while(
        [&](char Letter) { return First <= Letter && Letter <= Last; });
  };
  if (Rest.consume_front("]")) {
    // A link or a title, which runs up to the next control character.
    Rest = Rest.drop_until([](unsigned char Letter) { return Letter < ' '; });
    return Text.size() - Rest.size();
  }
  DropFrom(' ', Rest.consume_front("[") ? '?' : '/');
  return Text.size() - Rest.size() + (!Rest.empty() && isPrint(Rest.front()));
}

StringRef undecorated(StringRef Line) {
  do
    Line = Line.ltrim(' ');
  while (consumeBracket(Line) || consumeTime(Line) || consumeLabel(Line) ||
         consumeMark(Line) || consumeProcess(Line));
  if (StringRef Boxed = Line.rtrim(' '); Boxed.consume_back(BoxSide))
    return Boxed.rtrim(' ');
  return Line;
}

} // namespace cuda_tidy::explain
