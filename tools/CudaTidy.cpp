// The `cuda-tidy` command.

#include "driver/Console.h"
#include "driver/commands/Commands.h"
#include "explain/Command.h"

using namespace cuda_tidy;

namespace {

struct Subcommand {
  llvm::StringRef Name;
  /// Takes the arguments after the name, and returns the exit code.
  int (*Run)(llvm::ArrayRef<const char *>);
};

constexpr Subcommand Subcommands[] = {
    {"clangd", driver::runClangd}, {"compdb", driver::runCompdb},
    {"doctor", driver::runDoctor}, {"explain", explain::runCommand},
    {"lint", driver::runLint},
};

int run(llvm::ArrayRef<const char *> Arguments) {
  for (const Subcommand &Command : Subcommands)
    if (!Arguments.empty() && Arguments.front() == Command.Name)
      return Command.Run(Arguments.drop_front());
  return driver::runLint(Arguments);
}

} // namespace

int main(int Count, const char **Arguments) {
  int Exit = run({Arguments + 1, Arguments + Count});
  llvm::raw_fd_ostream &Out = llvm::outs();
  Out.flush();
  if (!Out.has_error())
    return Exit;
  driver::sayError("cannot write the output: " + Out.error().message());
  Out.clear_error();
  return driver::ExitTrouble;
}
