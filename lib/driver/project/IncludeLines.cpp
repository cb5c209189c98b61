#include "driver/project/IncludeLines.h"

#include "driver/SourceText.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::optional<IncludeLine> parseIncludeLine(StringRef Line) {
  auto Consume = [&](StringRef Word) {
    Line = Line.ltrim();
    return Line.consume_front(Word);
  };
  if (!Consume("#") || !Consume("include"))
    return std::nullopt;
  bool IsAngled = Consume("<");
  if (!IsAngled && !Consume("\""))
    return std::nullopt;
  size_t End = Line.find(IsAngled ? '>' : '"');
  if (End == StringRef::npos || End == 0)
    return std::nullopt;
  return IncludeLine{Line.take_front(End).str(), IsAngled};
}

std::vector<IncludeLine> includeLinesOf(StringRef File) {
  std::string Text = expectedToOptional(readFile(File)).value_or("");
  std::vector<IncludeLine> Includes;
  for (StringRef Line : splitLines(withoutByteOrderMark(Text)))
    if (std::optional<IncludeLine> Include = parseIncludeLine(Line))
      Includes.push_back(std::move(*Include));
  return Includes;
}

} // namespace cuda_tidy::driver
