// Any entry that loads can be matched and printed, and prints no control
// character.

#include "explain/Json.h"
#include "explain/Pages.h"

using namespace llvm;
using namespace cuda_tidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  kb::Knowledge Known;
  if (errorToBool(Known.addFolder({{"f.json", {Data, Size}}})))
    return 0;
  explain::findCandidates(explain::Log("CUDA error: 错误\nin pool 12"), Known);
  std::string Printed;
  raw_string_ostream Out(Printed);
  for (const kb::Entry &Entry : make_second_range(Known.Entries)) {
    const explain::Page Page =
        explain::entryPage(Entry, Known, kb::Language::Chinese);
    explain::printForTerminal(Page, /*Width=*/40, Out);
    explain::printMarkdown(Page, Out);
    explain::printJson(explain::entryJson(Entry), Out);
  }
  if (!json::isUTF8(Printed) || StringRef(Printed).contains('\x1B'))
    abort();
  return 0;
}
