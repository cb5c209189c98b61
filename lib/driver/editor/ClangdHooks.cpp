// Changes how clangd behaves, though it loads no plugins and ships no headers.
//
// The linker's --wrap sends clangd's calls of a few of its own functions here.
// cmake/Clangd.cmake names them; test/editor shows that each takes effect.

#include "clang-tidy/ClangTidyOptions.h"
#include "driver/editor/BackgroundIndex.h"
#include "driver/editor/EditorCommands.h"
#include "driver/flags/ClangArguments.h"
#include "driver/lint/LibraryBodies.h"
#include "driver/project/FileKind.h"
#include "driver/project/TidyConfig.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Tooling/CompilationDatabase.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;
using clang::tooling::CompileCommand;

namespace cuda_tidy::driver {

/// Declares clangd's function as realName, and ours as hookedName.
#define CUDA_TIDY_HOOK(Result, Name, Symbol, ...)                              \
  Result real##Name(__VA_ARGS__) asm("__real_" Symbol);                        \
  Result hooked##Name(__VA_ARGS__) asm("__wrap_" Symbol)

using OptionsProvider = function_ref<void(ClangTidyOptions &, StringRef)>;

CUDA_TIDY_HOOK(void, AdjustCommand, CLANGD_ADJUST_COMMAND, const void *,
               CompileCommand &, StringRef);
CUDA_TIDY_HOOK(ClangTidyOptions, TidyOptions, CLANGD_TIDY_OPTIONS,
               OptionsProvider, StringRef);
CUDA_TIDY_HOOK(std::optional<bool>, IsFastCheck, CLANGD_IS_FAST_CHECK,
               StringRef);
CUDA_TIDY_HOOK(json::Value, DiagnosticsToJson, CLANGD_DIAGNOSTICS_TO_JSON,
               const void *);
CUDA_TIDY_HOOK(std::unique_ptr<char>, RemoteIndex, CLANGD_REMOTE_INDEX,
               StringRef, StringRef);

static bool isOurs(StringRef Check) { return Check.starts_with("cuda-"); }

/// Ours comes first, so that a .clangd file can still add and remove flags.
void hookedAdjustCommand(const void *Mangler, CompileCommand &Command,
                         StringRef File) {
  // A header is in no database, so there its includer's command is the best.
  const bool IsGuess = Command.Heuristic == "clangd fallback" ||
                       (!Command.Heuristic.empty() && isSource(File));
  Command.CommandLine =
      EditorCommands::get().commandFor(File, Command.CommandLine, IsGuess);
  realAdjustCommand(Mangler, Command, File);
  Command.CommandLine = disarmed(Command.CommandLine);
}

/// Turns our checks on by the same rule as the command.
ClangTidyOptions hookedTidyOptions(OptionsProvider Provider, StringRef File) {
  ClangTidyOptions Options = realTidyOptions(Provider, File);
  // There is none under --clang-tidy=false.
  if (!Provider)
    return Options;
  // clangd asks before it builds each syntax tree.
  refreshIndexFor(File, EditorCommands::get().buildPath());
  std::string Checks = Options.Checks.value_or("");
  Options.Checks = Checks + ",-cuda-*," + ourChecksFrom(Checks);
  return Options;
}

/// clangd runs only the checks on its own list of fast ones.
std::optional<bool> hookedIsFastCheck(StringRef Check) {
  return isOurs(Check) ? true : realIsFastCheck(Check);
}

/// clangd links every check to llvm.org, which has no page on ours.
json::Value hookedDiagnosticsToJson(const void *Parameters) {
  json::Value Message = realDiagnosticsToJson(Parameters);
  for (json::Value &Diagnostic :
       *Message.getAsObject()->getArray("diagnostics"))
    if (json::Object *Fields = Diagnostic.getAsObject();
        isOurs(Fields->getString("code").value_or("")))
      Fields->erase("codeDescription");
  return Message;
}

/// The real one would need gRPC.
std::unique_ptr<char> hookedRemoteIndex(StringRef, StringRef) {
  errs() << "cuda-tidy-clangd has no remote index\n";
  return nullptr;
}

namespace {

/// clangd skips the bodies in all headers, and so in the user's kernels too. A
/// body stays if any consumer wants it.
class KeepBodiesAction : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer>
  CreateASTConsumer(clang::CompilerInstance &, StringRef) override {
    return createLibraryBodySkipper();
  }
  bool ParseArgs(const clang::CompilerInstance &,
                 const std::vector<std::string> &) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<KeepBodiesAction>
    Registration("cuda-tidy-keep-bodies",
                 "Keeps the bodies that the checks read.");

} // namespace
} // namespace cuda_tidy::driver
