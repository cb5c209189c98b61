#include "driver/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cuda_tidy::driver {

Expected<std::string> readFile(StringRef Path) {
  // A pipe or a device might never end.
  if (sys::fs::file_status Status;
      !sys::fs::status(Path, Status) && sys::fs::is_other(Status))
    return createStringError("it is not a regular file");
  auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return errorCodeToError(Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

Expected<std::string> readText(StringRef Path) {
  Expected<std::string> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes;
  StringRef Text = *Bytes;
  if (Text.starts_with("\xFF\xFE") || Text.starts_with("\xFE\xFF"))
    return createStringError("it is UTF-16 or UTF-32 text; save it as UTF-8");
  if (Text.contains('\0'))
    return createStringError(
        "it holds NUL bytes, so it is binary or UTF-16; save it as UTF-8");
  return Bytes;
}

Expected<std::string> readDocument(StringRef Path) {
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return createFileError(Path, Text.takeError());
  return withoutByteOrderMark(*Text).str();
}

StringRef withoutByteOrderMark(StringRef Text) {
  Text.consume_front("\xEF\xBB\xBF");
  return Text;
}

std::vector<StringRef> splitLines(StringRef Text) {
  std::vector<StringRef> Lines;
  while (!Text.empty()) {
    size_t End = std::min(Text.find_first_of("\r\n"), Text.size());
    End += Text.substr(End).starts_with("\r\n") ? 2 : 1;
    Lines.push_back(Text.take_front(End));
    Text = Text.substr(End);
  }
  return Lines;
}

SourceText::SourceText(std::string Content) : Bytes(std::move(Content)) {
  StringRef Text = withoutByteOrderMark(Bytes);
  LineStarts.push_back(Text.begin() - Bytes.data());
  for (StringRef Line : splitLines(Text))
    if (Line.back() == '\n' || Line.back() == '\r')
      LineStarts.push_back(Line.end() - Bytes.data());
}

Position SourceText::positionOf(unsigned Offset) const {
  Offset = std::clamp<unsigned>(Offset, LineStarts.front(), Bytes.size());
  unsigned Line = upper_bound(LineStarts, Offset) - LineStarts.begin();
  StringRef Before = bytes().slice(LineStarts[Line - 1], Offset);
  unsigned Column = Before.size() + 1, CodePoint = Column;
  if (json::isUTF8(Before))
    CodePoint -= count_if(Before, [](char C) { return (C & 0xC0) == 0x80; });
  return {Line, Column, CodePoint};
}

StringRef SourceText::lines(unsigned First, unsigned Last) const {
  const auto StartOf = [&](size_t Line) {
    return Line <= LineStarts.size() ? LineStarts[Line - 1] : Bytes.size();
  };
  return bytes().slice(StartOf(First), StartOf(size_t(Last) + 1));
}

StringRef SourceText::lineEndAt(unsigned Offset) const {
  const auto Next = upper_bound(drop_begin(LineStarts), Offset);
  StringRef Lines =
      bytes().take_front(Next == LineStarts.end() ? LineStarts.back() : *Next);
  return Lines.ends_with("\r\n") ? "\r\n" : Lines.ends_with("\r") ? "\r" : "\n";
}

const SourceText &SourceTexts::operator[](StringRef Path) {
  auto It = Texts.find(Path);
  if (It == Texts.end())
    It =
        Texts.try_emplace(Path, expectedToOptional(readFile(Path)).value_or(""))
            .first;
  return It->second;
}

} // namespace cuda_tidy::driver
