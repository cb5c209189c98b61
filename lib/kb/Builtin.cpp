// The files of kb/, as built into the binaries.

#include "kb/Check.h"
#include "kb/Knowledge.h"

using namespace llvm;

namespace cuda_tidy::kb {

static void mustLoad(Error Fault) {
  if (Fault)
    report_fatal_error(std::move(Fault), /*gen_crash_diag=*/false);
}

const Contracts &Contracts::builtin() {
  static const Contracts Builtin = [] {
    const std::pair<StringRef, StringRef> Files[] = {
#include "api.inc"
    };
    Contracts All;
    for (auto [Name, Text] : Files)
      mustLoad(All.addFile(Name, Text));
    return All;
  }();
  return Builtin;
}

const std::map<std::string, Check, std::less<>> &builtinChecks() {
  static const auto Builtin = [] {
    const std::pair<StringRef, StringRef> Files[] = {
#include "checks.inc"
    };
    std::map<std::string, Check, std::less<>> All;
    for (auto [Name, Text] : Files) {
      Expected<Check> Read = readCheck(Name, Text);
      mustLoad(Read.takeError());
      All[Read->Name] = *Read;
    }
    return All;
  }();
  return Builtin;
}

const Knowledge &Knowledge::builtin() {
  static const Knowledge Builtin = [] {
    Knowledge All{.Apis = Contracts::builtin()};
    mustLoad(All.addFolder({
#include "entries.inc"
    }));
    for (Entry &Each : make_second_range(All.Entries))
      Each.Builtin = true;
    return All;
  }();
  return Builtin;
}

} // namespace cuda_tidy::kb
