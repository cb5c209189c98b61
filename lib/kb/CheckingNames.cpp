#include "kb/CheckingNames.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::kb {

bool isCheckingName(const Contracts &All, StringRef Name) {
  const std::string Snake = convertToSnakeFromCamelCase(Name);
  return All.CheckingNames.contains(Name) ||
         any_of(split(Snake, '_'), [&](StringRef Word) {
           return All.CheckingNames.contains(Word.rtrim("0123456789"));
         });
}

bool isNeverCheckingName(const Contracts &All, StringRef Name) {
  const std::string Snake = convertToSnakeFromCamelCase(Name);
  return All.NeverCheckingNames.contains(Snake) ||
         All.NeverCheckingNames.contains(
             StringRef(Snake).ltrim('_').split('_').first);
}

} // namespace cuda_tidy::kb
