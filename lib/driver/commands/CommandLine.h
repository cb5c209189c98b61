// Reads a command's arguments, and writes its --help.
//
// Not llvm::cl, whose one global table holds all of LLVM's own options, prints
// them, and exits with the code that here means "findings".

#ifndef CUDA_TIDY_DRIVER_COMMANDS_COMMANDLINE_H
#define CUDA_TIDY_DRIVER_COMMANDS_COMMANDLINE_H

#include "llvm/Support/Error.h"
#include <variant>

namespace cuda_tidy::driver {

struct Option {
  llvm::StringRef Name;
  /// What the help calls the value; empty for a switch.
  llvm::StringRef ValueName;
  std::variant<bool *, unsigned *, std::string *> Target;
  llvm::StringRef Help;
};

struct CommandLine {
  llvm::StringRef Usage;
  std::vector<Option> Options;

  /// The arguments that are no options.
  std::vector<std::string> Paths;
  /// The arguments after "--".
  std::vector<std::string> CompilerFlags;

  /// Returns an exit code if the command has nothing more to do: after --help,
  /// or after a mistake, which it reports.
  std::optional<int> parse(llvm::ArrayRef<const char *> Arguments);
};

} // namespace cuda_tidy::driver

#endif
