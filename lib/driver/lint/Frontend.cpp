#include "driver/lint/Frontend.h"

#include "driver/Installation.h"
#include "driver/lint/LibraryBodies.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;
using namespace llvm;

namespace cuda_tidy::driver {
namespace {

class SingleActionFactory : public tooling::FrontendActionFactory {
public:
  explicit SingleActionFactory(std::unique_ptr<FrontendAction> Action)
      : Action(std::move(Action)) {}

  std::unique_ptr<FrontendAction> create() override {
    return std::move(Action);
  }

  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation,
                     FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Diagnostics) override {
    Invocation->getFrontendOpts().DisableFree = true;
    Invocation->getFrontendOpts().SkipFunctionBodies = true;
    // A guess at a name that is missing would be analysed as if it were meant.
    Invocation->getLangOpts().SpellChecking = false;
    // Or clang would print its own count of errors.
    Invocation->getDiagnosticOpts().ShowCarets = false;
    return FrontendActionFactory::runInvocation(
        std::move(Invocation), Files, std::move(Containers), Diagnostics);
  }

private:
  std::unique_ptr<FrontendAction> Action;
};

} // namespace

std::unique_ptr<ASTConsumer>
SkimmingAction::CreateASTConsumer(CompilerInstance &Compiler, StringRef File) {
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(createLibraryBodySkipper());
  Consumers.push_back(createConsumer(Compiler, File));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

bool runFrontend(std::unique_ptr<FrontendAction> Action, StringRef File,
                 ArrayRef<std::string> Arguments,
                 IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                 ArrayRef<MemoryFile> InMemory,
                 DiagnosticConsumer &Diagnostics) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(std::move(Disk));
  Both->pushOverlay(Memory);
  for (auto [Path, Bytes] : InMemory)
    Memory->addFileNoOwn(Path, /*ModificationTime=*/0,
                         MemoryBufferRef(Bytes, Path));
  auto Files = makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Both);

  std::vector<std::string> Command{Installation::get().Clang,
                                   "--no-default-config", "-fsyntax-only"};
  append_range(Command, Arguments);
  Command.insert(Command.end(), {"-Wno-everything", "--", File.str()});

  SingleActionFactory Factory(std::move(Action));
  tooling::ToolInvocation Invocation(
      std::move(Command), &Factory, Files.get(),
      std::make_shared<PCHContainerOperations>());
  Invocation.setDiagnosticConsumer(&Diagnostics);
  return Invocation.run();
}

} // namespace cuda_tidy::driver
