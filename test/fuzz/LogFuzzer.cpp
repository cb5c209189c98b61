// Any bytes are a log, and what is quoted from them is printable.

#include "explain/Json.h"

using namespace llvm;
using namespace cuda_tidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const std::vector<explain::Candidate> Found = explain::findCandidates(
      explain::Log({Data, Size}), kb::Knowledge::builtin());
  std::string Printed;
  raw_string_ostream Out(Printed);
  explain::printJson(explain::candidatesJson(Found), Out);
  if (errorToBool(json::parse(Printed).takeError()))
    abort();
  for (const explain::Candidate &Match : Found)
    for (const explain::Evidence &Each : Match.Found)
      if (StringRef(Each.Seen.Text).contains('\x1B'))
        abort();
  return 0;
}
