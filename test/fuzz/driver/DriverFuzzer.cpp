// Any bytes may be a compile command, a database, a baseline or a .gitignore.

#include "driver/flags/BuildFlags.h"
#include "driver/flags/CompilationDatabase.h"
#include "driver/project/IgnoreRules.h"
#include "driver/select/Baseline.h"

using namespace llvm;
using namespace cuda_tidy::driver;

/// Nothing of a project's may make clang load code.
static void readCommand(StringRef Command) {
  // An options file would be read from this machine's disk.
  if (Command.contains('@') || Command.contains("-optf") ||
      Command.contains("-options-file"))
    return;
  BuildFlags Flags;
  consumeError(Flags.addCommand(splitCommand(Command), "/build"));
  append_range(Flags.Arguments, Flags.HostArguments);
  StringRef Previous;
  for (StringRef Argument : Flags.Arguments) {
    bool IsValue = Previous == "-include" || Previous == "-imacros";
    if (Argument.starts_with("@") ||
        (!IsValue &&
         (Argument.starts_with("-X") || Argument.starts_with("-fplugin"))))
      abort();
    Previous = Argument;
  }
}

static void readBaseline(StringRef Json) {
  std::optional<Baseline> Known = expectedToOptional(Baseline::parse(Json));
  if (Known && cantFail(Baseline::parse(Known->text())).text() != Known->text())
    abort();
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  StringRef Text(Data, Size);
  readCommand(Text);
  readBaseline(Text);
  consumeError(CompilationDatabase::parse(Text, "/build/database").takeError());
  IgnoreRules Rules;
  Rules.add("/repo", Text);
  Rules.ignores("/repo/a/b/c/d.cu", /*IsFolder=*/false);
  return 0;
}
