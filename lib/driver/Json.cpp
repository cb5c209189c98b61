#include "driver/Json.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cuda_tidy::driver {

std::string asUtf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

bool fitsJson(ArrayRef<Edit> Fix) {
  return all_of(Fix, [](const Edit &E) { return json::isUTF8(E.Text); });
}

Error checkNesting(StringRef Json) {
  constexpr int MaxDepth = 64;
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size(); ++I) {
    char C = Json[I];
    if (C == '\\')
      ++I;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
    if (Depth > MaxDepth)
      return createStringError("it is nested too deeply");
  }
  return Error::success();
}

std::string formatJson(const json::Value &Value) {
  return formatv("{0:2}\n", Value);
}

} // namespace cuda_tidy::driver
