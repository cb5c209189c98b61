// Gives clangd, for each file, the command by which `cuda-tidy` would parse it.

#ifndef CUDA_TIDY_DRIVER_EDITOR_EDITORCOMMANDS_H
#define CUDA_TIDY_DRIVER_EDITOR_EDITORCOMMANDS_H

#include "driver/flags/CommandPlanner.h"
#include "llvm/Support/Chrono.h"
#include <mutex>

namespace cuda_tidy::driver {

/// Thread-safe.
class EditorCommands {
public:
  /// The one that the hooks in clangd use.
  static EditorCommands &get();

  /// Takes note of --compile-commands-dir.
  void readServerArguments(llvm::ArrayRef<const char *> Arguments);

  /// Proposed is clangd's own command, from a database unless IsGuess.
  std::vector<std::string> commandFor(llvm::StringRef File,
                                      const std::vector<std::string> &Proposed,
                                      bool IsGuess);
  /// Empty unless the server was given one.
  const std::string &buildPath() const { return Options.BuildPath; }

private:
  llvm::Expected<std::vector<std::string>> plan(llvm::StringRef File);

  /// clangd asks at every keystroke. An answer holds until the file is saved
  /// or the database changes.
  struct Answer {
    llvm::sys::TimePoint<> Saved;
    std::vector<std::string> Proposed;
    std::vector<std::string> Command;
  };

  std::mutex Lock;
  FlagOptions Options;
  llvm::StringMap<Answer> Answers;
  std::optional<CommandPlanner> Planner;
  std::chrono::steady_clock::time_point PlannerExpiry;
};

} // namespace cuda_tidy::driver

#endif
