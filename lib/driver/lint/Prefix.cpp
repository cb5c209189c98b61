#include "driver/lint/Prefix.h"

#include "disk/Paths.h"
#include "driver/Installation.h"
#include "driver/lint/AssertSwitches.h"
#include "driver/lint/FileVisits.h"
#include "driver/lint/Frontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace clang;
using namespace llvm;

namespace cuda_tidy::driver {
namespace {

class IncludeCollector : public PPCallbacks {
public:
  IncludeCollector(const SourceManager &Sources,
                   std::vector<PrecompiledInclude> &Includes)
      : Sources(Sources), Includes(Includes) {}

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Header,
                          bool IsAngled, CharSourceRange, OptionalFileEntryRef,
                          StringRef, StringRef, const clang::Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    if (!Sources.isInSystemHeader(Hash) && !Sources.isWrittenInMainFile(Hash) &&
        Sources.getFileEntryRefForID(Sources.getFileID(Hash)))
      Includes.push_back({Hash.getRawEncoding(), Header.str(), IsAngled});
  }

private:
  const SourceManager &Sources;
  std::vector<PrecompiledInclude> &Includes;
};

class PrecompileAction : public SkimmingAction {
public:
  PrecompileAction(PrefixManifest &Manifest, std::shared_ptr<PCHBuffer> Output)
      : Manifest(Manifest), Output(std::move(Output)) {}

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  bool BeginSourceFileAction(CompilerInstance &Compiler) override {
    Compiler.getLangOpts().CompilingPCH = true;
    Compiler.getLangOpts().PCHInstantiateTemplates = true;
    Compiler.getPreprocessor().addPPCallbacks(
        std::make_unique<IncludeCollector>(Compiler.getSourceManager(),
                                           Manifest.Includes));
    Compiler.getPreprocessor().addPPCallbacks(
        watchFileVisits(Compiler.getSourceManager(), Manifest.Visits));
    switchOnAsserts(Compiler.getPreprocessor(), Switched);
    return true;
  }

  std::unique_ptr<ASTConsumer> createConsumer(CompilerInstance &Compiler,
                                              StringRef) override {
    // Without time stamps: the manifest judges inputs by their content.
    return std::make_unique<PCHGenerator>(
        Compiler.getPreprocessor(), Compiler.getModuleCache(), "", "", Output,
#if LLVM_VERSION_MAJOR >= 22
        Compiler.getCodeGenOpts(),
#endif
        ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
  }

  void EndSourceFileAction() override {
    // The checks watch the preprocessor for asserts that NDEBUG erases.
    Manifest.IsUsable =
        Output->IsComplete &&
        !getCompilerInstance().getPreprocessor().isMacroDefined("NDEBUG");
  }

  PrefixManifest &Manifest;
  std::shared_ptr<PCHBuffer> Output;
  bool Switched = false;
};

} // namespace

PrefixSource::PrefixSource(const Unit &U, ArrayRef<Directive> Lines)
    : Arguments(U.Arguments) {
  // Only a quoted include ties the header to the file's folder.
  std::string Folder = "/cuda-tidy";
  for (const Directive &Line : Lines) {
    Text += Line.Text + "\n";
    if (Line.Include && !Line.Include->IsAngled)
      Folder = parentOf(U.File);
  }
  Path = pathIn(Folder, "<leading includes>");
}

PrefixSource::PrefixSource(const Unit &U)
    : PrefixSource(U, Directive{"#include <" + U.HeavyHeader + ">"}) {
  // The project's own folders differ from file to file.
  Arguments.clear();
  const std::string &Ours = Installation::get().CompatibilityHeaders;
  for (const std::string &Each : U.Arguments)
    if (!Arguments.empty() && !isWithin(Each, Ours) &&
        (Arguments.back() == "-iquote" ||
         (Arguments.back() == "-I" && U.IsGuessed &&
          !sys::fs::exists(pathIn(Each, U.HeavyHeader)))))
      Arguments.pop_back();
    else
      Arguments.push_back(Each);
}

Prefix precompile(const PrefixSource &Source,
                  const IntrusiveRefCntPtr<InputRecorder> &Disk) {
  Prefix Built;
  auto Output = std::make_shared<PCHBuffer>();

  DiagnosticConsumer ErrorCounter;
  bool Parsed = runFrontend(
      std::make_unique<PrecompileAction>(Built.Manifest, Output), Source.Path,
      Source.Arguments, Disk, {{Source.Path, Source.Text}}, ErrorCounter);
  Built.Manifest.IsUsable &= Parsed;
  erase_if(Built.Manifest.Visits,
           [&](const FileVisit &Read) { return Read.File == Source.Path; });
  Built.Manifest.Inputs = Disk->inputs();
  Built.Storage = std::make_unique<SmallVectorMemoryBuffer>(
      std::move(Output->Data),
      /*RequiresNullTerminator=*/false);
  Built.Bytes = Built.Storage->getBuffer();
  return Built;
}

} // namespace cuda_tidy::driver
