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
    {"index", driver::runIndex},   {"lint", driver::runLint},
};

const Subcommand *subcommand(llvm::StringRef Name) {
  const auto *Found = llvm::find_if(
      Subcommands, [&](const Subcommand &Each) { return Each.Name == Name; });
  return Found == std::end(Subcommands) ? nullptr : Found;
}

int run(llvm::ArrayRef<const char *> Arguments) {
  const std::optional<size_t> At =
      driver::findSubcommand(Arguments, subcommand);
  if (!At)
    return driver::runLint(Arguments);
  std::vector<const char *> Others = Arguments;
  Others.erase(Others.begin() + *At);
  return subcommand(Arguments[*At])->Run(Others);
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
