#include "kb/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace cuda_tidy::kb {

StringRef asUtf8(StringRef Bytes, std::string &Storage) {
  // A log that was cut off may end in half a character.
  const ArrayRef<char> Whole(Bytes.data(), Bytes.size() / 2 * 2);
  if (hasUTF16ByteOrderMark(Whole) && convertUTF16ToUTF8String(Whole, Storage))
    return Storage;
  Bytes.consume_front("\xEF\xBB\xBF");
  return Bytes;
}

std::string printable(StringRef Text) {
  const std::string Valid =
      json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
  std::string Result;
  for (size_t At = 0; At < Valid.size(); ++At) {
    const auto Byte = static_cast<unsigned char>(Valid[At]);
    // U+0080 to U+009F are controls too.
    if (Byte == 0xC2 && static_cast<unsigned char>(Valid[At + 1]) < 0xA0)
      Result += "\\x" + toHex(StringRef(&Valid[++At], 1));
    else if (Byte == '\t')
      Result += ' ';
    else if ((Byte < ' ' && Byte != '\n') || Byte == 0x7F)
      Result += "\\x" + toHex(Byte);
    else
      Result += Valid[At];
  }
  return Result;
}

} // namespace cuda_tidy::kb
