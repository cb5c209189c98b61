#include "fix/Fix.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::fix {

std::string fill(StringRef Pattern, ArrayRef<std::string> Words) {
  std::string Text;
  while (!Pattern.empty()) {
    if (Pattern.size() >= 3 && Pattern[0] == '{' && Pattern[2] == '}' &&
        llvm::isDigit(Pattern[1]) &&
        static_cast<size_t>(Pattern[1] - '0') < Words.size()) {
      Text += Words[Pattern[1] - '0'];
      Pattern = Pattern.drop_front(3);
    } else {
      Text += Pattern.front();
      Pattern = Pattern.drop_front();
    }
  }
  return Text;
}

} // namespace cuda_tidy::fix
