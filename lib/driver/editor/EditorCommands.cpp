#include "driver/editor/EditorCommands.h"

#include "disk/Paths.h"
#include "driver/Console.h"
#include "driver/Installation.h"
#include "driver/project/TidyConfig.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

/// A planner never reads a file twice. This is long enough for the background
/// index to ask about a whole project, and short enough to notice new headers.
constexpr std::chrono::seconds PlannerLifetime(2);

/// The host compiler's command is better left as it is, with its warnings.
static bool suitsClangd(StringRef File, ArrayRef<std::string> Proposed) {
  return !isCudaSource(File) && !File.ends_with(".cuh") &&
         !runsNvcc(Proposed) && none_of(Proposed, [](StringRef Word) {
           return Word == "cuda" || Word == "-xcuda";
         });
}

static std::vector<std::string> amended(std::vector<std::string> Command) {
  Command.insert(
      find(Command, "--"),
      {"-UNDEBUG", "-resource-dir=" + Installation::get().ResourceFolder});
  return Command;
}

EditorCommands &EditorCommands::get() {
  static EditorCommands Commands;
  return Commands;
}

void EditorCommands::readServerArguments(ArrayRef<const char *> Arguments) {
  for (auto [Index, Argument] : enumerate(Arguments)) {
    auto [Name, Value] = StringRef(Argument).split('=');
    if (Name.ltrim('-') == "compile-commands-dir")
      Options.BuildPath = realPath(Value.empty() && Index + 1 < Arguments.size()
                                       ? Arguments[Index + 1]
                                       : Value);
  }
}

Expected<std::vector<std::string>> EditorCommands::plan(StringRef File) {
  if (auto Now = std::chrono::steady_clock::now();
      !Planner || Now > PlannerExpiry) {
    Planner.emplace(Options);
    PlannerExpiry = Now + PlannerLifetime;
  }
  std::string Path = realPath(File);
  // clangd reports a broken .clang-tidy itself.
  TidyConfig Config = expectedToOptional(loadTidyConfig(parentOf(Path), {}))
                          .value_or(TidyConfig());
  auto Ways = Planner->plan(Path, Config.ExtraArguments);
  if (!Ways)
    return Ways.takeError();
  std::vector<std::string> Command{Installation::get().Clang};
  append_range(Command, Ways->front());
  Command.insert(Command.end(), {"--", File.str()});
  return Command;
}

std::vector<std::string> EditorCommands::commandFor(
    StringRef File, const std::vector<std::string> &Proposed, bool IsGuess) {
  if (!IsGuess && suitsClangd(File, Proposed))
    return amended(Proposed);

  sys::fs::file_status Status;
  std::ignore = sys::fs::status(File, Status);
  std::scoped_lock Guard(Lock);
  Answer &Known = Answers[File];
  if (!Known.Command.empty() && Known.Proposed == Proposed &&
      Known.Saved == Status.getLastModificationTime())
    return Known.Command;

  if (!Known.Command.empty())
    Planner.reset();
  Known = {Status.getLastModificationTime(), Proposed, amended(Proposed)};
  if (Error Problem = plan(File).moveInto(Known.Command))
    errs() << "cuda-tidy: error: " << printable(toString(std::move(Problem)))
           << '\n';
  return Known.Command;
}

} // namespace cuda_tidy::driver
