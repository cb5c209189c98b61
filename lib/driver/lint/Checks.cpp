#include "driver/lint/Checks.h"

#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang-tidy/GlobList.h"
#include "disk/Paths.h"
#include "driver/lint/AssertSwitches.h"
#include "driver/lint/Dialect.h"
#include "driver/lint/FileVisits.h"
#include "driver/lint/Frontend.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTReader.h"
#include <set>
#if LLVM_VERSION_MAJOR < 22
#include "clang-tidy/ClangTidyModuleRegistry.h"
#endif

using namespace clang;
using namespace llvm;

namespace cuda_tidy::driver {
namespace {

constexpr StringRef PrecompiledPath = "/cuda-tidy/prefix.pch";

/// A missing header causes errors all over a file, and its other functions are
/// still worth the parse. The first few errors tell the user enough.
constexpr unsigned ErrorsParsedPast = 2000, ErrorsShown = 20;

/// One repair of nvcc's dialect may bring out the next error.
constexpr unsigned MaxRepairRounds = 3;

class ErrorCollector : public tidy::ClangTidyDiagnosticConsumer {
public:
  ErrorCollector(tidy::ClangTidyContext &Context, DialectRepairs &Repairs)
      : ClangTidyDiagnosticConsumer(Context, nullptr,
                                    /*RemoveIncompatibleErrors=*/false),
        Repairs(Repairs) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level >= DiagnosticsEngine::Error)
      Repairs.notice(Info);
    if (Level != DiagnosticsEngine::Note)
      IsSurplus = Level >= DiagnosticsEngine::Error &&
                  Info.getID() < diag::DIAG_UPPER_LIMIT &&
                  Info.getID() != diag::err_pp_file_not_found &&
                  getNumErrors() >= ErrorsShown;
    if (!IsSurplus)
      ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
  }

private:
  DialectRepairs &Repairs;
  /// Of the last diagnostic, and so of its notes.
  bool IsSurplus = false;
};

/// Our checks match only the translation unit, and find their own way from
/// there. A walk over the rest would load all of a precompiled header.
class MatcherFence : public ASTConsumer {
  void HandleTranslationUnit(ASTContext &Context) override {
    Context.setTraversalScope({});
  }
};

class CheckAction : public SkimmingAction {
public:
  CheckAction(tidy::ClangTidyASTConsumerFactory &Checks, const PrefixUse *Use,
              std::vector<FileVisit> &Visits, bool *Switched,
              DialectRepairs Repairs)
      : Checks(Checks), Use(Use), Visits(Visits), Switched(Switched),
        Repairs(std::move(Repairs)) {}

private:
  std::unique_ptr<ASTConsumer> createConsumer(CompilerInstance &Compiler,
                                              StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(std::make_unique<MatcherFence>());
    Consumers.push_back(Checks.createASTConsumer(Compiler, File));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    Compiler.getPreprocessor().addPPCallbacks(
        watchFileVisits(Compiler.getSourceManager(), Visits));
    Compiler.getDiagnostics().setErrorLimit(ErrorsParsedPast);
    Compiler.getDiagnostics().setSeverity(diag::err_pp_file_not_found,
                                          diag::Severity::Error, {});
    Repairs.applyTo(Compiler.getPreprocessor());
    if (Switched)
      switchOnAsserts(Compiler.getPreprocessor(), *Switched);
    if (Use)
      skipPrecompiledLines();
    SkimmingAction::ExecuteAction();
  }

  /// Skipping the lines lets a header without a guard be precompiled.
  void skipPrecompiledLines() {
    CompilerInstance &Compiler = getCompilerInstance();
    ASTReader &Reader = *Compiler.getASTReader();
    serialization::ModuleFile &Header =
        Reader.getModuleManager().getPrimaryModule();
    for (const PrecompiledInclude &Include : Use->Precompiled.Manifest.Includes)
      announceInclude(
          Reader.TranslateSourceLocation(
              Header, SourceLocation::getFromRawEncoding(Include.Location)),
          Include.Header, Include.IsAngled);

    const SourceManager &Sources = Compiler.getSourceManager();
    for (const Directive &Line : Use->Lines)
      if (Line.Include)
        announceInclude(
            Sources.getComposedLoc(Sources.getMainFileID(), Line.Offset),
            Line.Include->Header, Line.Include->IsAngled);
    if (!Use->Lines.empty())
      Compiler.getPreprocessor().setSkipMainFilePreamble(
          Use->Lines.back().NextOffset,
          /*StartOfLine=*/true);
  }

  /// Tells the checks of an #include that the preprocessor will not meet.
  void announceInclude(SourceLocation Hash, StringRef Header, bool IsAngled) {
    PPCallbacks *Watchers =
        getCompilerInstance().getPreprocessor().getPPCallbacks();
    if (!Watchers)
      return;
    Token Keyword;
    Keyword.startToken();
    Keyword.setKind(tok::identifier);
    Keyword.setLocation(Hash);
    Keyword.setLength(1);
    Watchers->InclusionDirective(Hash, Keyword, Header, IsAngled,
                                 CharSourceRange(), std::nullopt, "", "",
                                 nullptr, false, SrcMgr::C_User);
  }

  tidy::ClangTidyASTConsumerFactory &Checks;
  const PrefixUse *Use;
  std::vector<FileVisit> &Visits;
  bool *Switched;
  const DialectRepairs Repairs;
};

/// Remembers its answers, because finding a real path asks the disk about each
/// folder on the way.
class ParsedFiles {
public:
  explicit ParsedFiles(const InputRecorder &Disk) : Disk(Disk) {}

  const std::string &pathOf(StringRef File) {
    const auto [Slot, IsNew] = Paths.try_emplace(File);
    if (IsNew && !File.empty())
      Slot->second = realPath(File);
    return Slot->second;
  }

  uint64_t digestOf(StringRef File) {
    const auto [Slot, IsNew] = Digests.try_emplace(File);
    if (IsNew)
      Slot->second = Disk.digestWhenRead(File);
    return Slot->second;
  }

private:
  const InputRecorder &Disk;
  StringMap<std::string> Paths;
  StringMap<uint64_t> Digests;
};

Message convert(const tooling::DiagnosticMessage &From, ParsedFiles &Files) {
  Message To{From.Message, {Files.pathOf(From.FilePath), From.FileOffset, 0}};
  for (const tooling::FileByteRange &Range : From.Ranges)
    To.Highlights.push_back(
        {Files.pathOf(Range.FilePath), Range.FileOffset, Range.Length});
  for (const auto &[File, Replacements] : From.Fix)
    for (const tooling::Replacement &R : Replacements)
      To.Fix.push_back({{Files.pathOf(File), R.getOffset(), R.getLength()},
                        R.getReplacementText().str(),
                        Files.digestOf(File)});
  stable_sort(To.Fix, [](const Edit &A, const Edit &B) {
    return A.Old.File < B.Old.File;
  });
  return To;
}

Finding convert(const tidy::ClangTidyError &From, ParsedFiles &Files) {
  Severity Level =
      From.DiagLevel == tooling::Diagnostic::Error     ? Severity::Error
      : From.DiagLevel == tooling::Diagnostic::Warning ? Severity::Warning
                                                       : Severity::Remark;
  Finding To{Level, From.DiagnosticName, convert(From.Message, Files)};
  for (const tooling::DiagnosticMessage &Note : From.Notes)
    To.Notes.push_back(convert(Note, Files));
  return To;
}

void addFaults(ArrayRef<coverage::Place> Faults, Message &To,
               ParsedFiles &Files) {
  for (const coverage::Place &Fault : Faults)
    To.Faults.push_back({Files.pathOf(Fault.File), Fault.Offset, 0});
}

void addWarning(const coverage::Warning &Recorded, Finding &To,
                ParsedFiles &Files) {
  To.Entry = Recorded.Entry;
  To.Ranked = Recorded.Ranked;
  To.ImportedFrom = Recorded.ImportedFrom;
  addFaults(Recorded.Faults, To.Main, Files);
  for (const coverage::Gathered &Member : Recorded.Members)
    if (Member.Note < To.Notes.size())
      addFaults(Member.Faults, To.Notes[Member.Note], Files);
}

/// Joins what the checks recorded to the diagnostics that came through.
void addRecord(coverage::Record Recorded, UnitResult &To, ParsedFiles &Files) {
  To.Module = std::move(Recorded.Module);
  const auto Resolve = [&](coverage::Place &At) {
    At.File = Files.pathOf(At.File);
  };
  for (coverage::Site &Each : To.Sites = std::move(Recorded.Sites))
    Resolve(Each.At);
  for (coverage::Gap &Each : To.Gaps = std::move(Recorded.Gaps))
    Resolve(Each.At);

  using Key = std::pair<coverage::Place, std::string>;
  std::map<Key, SmallVector<const coverage::Warning *, 1>> ByPlace;
  for (coverage::Warning &Each : Recorded.Warnings) {
    Resolve(Each.At);
    ByPlace[{Each.At, Each.Check}].push_back(&Each);
  }
  std::set<Key> Shown;
  for (Finding &F : To.Findings) {
    const auto Found =
        ByPlace.find({{F.Main.Place.File, F.Main.Place.Offset}, F.Check});
    if (F.Level == Severity::Remark || Found == ByPlace.end())
      continue;
    Shown.insert(Found->first);
    // clang escapes unprintable bytes, so the texts may all differ.
    const auto &Candidates = Found->second;
    const auto *Same = find_if(Candidates, [&](const coverage::Warning *Each) {
      return Each->Text == F.Main.Text;
    });
    addWarning(Same == Candidates.end() ? *Candidates[0] : **Same, F, Files);
  }
  for (const coverage::Warning &Each : Recorded.Warnings)
    if (!Shown.contains({Each.At, Each.Check}) && !Each.Ranked.IsHidden)
      To.Filtered.push_back(Each);
}

bool isError(const Finding &F) { return F.Level == Severity::Error; }

/// If Switched is null, the project's asserts stay as its build has them.
UnitResult parseAndCheck(const Unit &U,
                         const IntrusiveRefCntPtr<InputRecorder> &Disk,
                         CheckRequest Request, const PrefixUse *Use,
                         bool *Switched, DialectRepairs &Repairs) {
  tidy::ClangTidyOptions Options = tidy::ClangTidyOptions::getDefaults();
  Options.mergeWith(*tidy::parseConfiguration({U.Config, "configuration"}),
                    /*Order=*/1);
  tidy::ClangTidyContext Context(std::make_unique<tidy::DefaultOptionsProvider>(
      tidy::ClangTidyGlobalOptions(), Options));
  // Findings are filtered later, so each must bring its own #include.
  Context.setSelfContainedDiags(true);
  ErrorCollector Collector(Context, Repairs);
#if LLVM_VERSION_MAJOR >= 22
  auto EngineOptions = std::make_unique<DiagnosticOptions>();
  DiagnosticsEngine Engine(new DiagnosticIDs, *EngineOptions, &Collector,
                           false);
  Context.setDiagnosticsEngine(std::move(EngineOptions), &Engine);
#else
  DiagnosticsEngine Engine(new DiagnosticIDs, new DiagnosticOptions, &Collector,
                           false);
  Context.setDiagnosticsEngine(&Engine);
#endif

  UnitResult Result;
  std::vector<std::string> Arguments = U.Arguments;
  std::vector<MemoryFile> InMemory;
  if (Use) {
    Arguments.insert(Arguments.end(), {"-Xclang", "-include-pch", "-Xclang",
                                       PrecompiledPath.str()});
    InMemory = {{PrecompiledPath, Use->Precompiled.Bytes},
                {Use->Source.Path, Use->Source.Text}};
    for (const Input &Read : Use->Precompiled.Manifest.Inputs)
      Disk->record(Read);
    Result.Visits = Use->Precompiled.Manifest.Visits;
  }
  coverage::Recorder Coverage;
  Coverage.Recorded.WantsModule = U.OnlyLowers || Request.WantsModule;
  Coverage.Recorded.WantsOnlyModule = U.OnlyLowers;
  Coverage.Recorded.Others = Request.Others;
  tidy::ClangTidyASTConsumerFactory Checks(Context);
  bool Parsed = runFrontend(std::make_unique<CheckAction>(
                                Checks, Use, Result.Visits, Switched, Repairs),
                            U.File, Arguments, Disk, InMemory, Collector);

  ParsedFiles Files(*Disk);
  std::vector<Finding> &Findings = Result.Findings;
  for (const tidy::ClangTidyError &Error : Collector.take())
    Findings.push_back(convert(Error, Files));
  if (!Parsed && none_of(Findings, isError))
    Findings.push_back({Severity::Error,
                        "clang-diagnostic-error",
                        {"clang could not parse the file"}});
  addRecord(std::move(Coverage.Recorded), Result, Files);
  return Result;
}

} // namespace

UnitResult runChecks(const Unit &U,
                     const IntrusiveRefCntPtr<InputRecorder> &Disk,
                     CheckRequest Request, const PrefixUse *Use) {
  bool Switched = false;
  DialectRepairs Repairs;
  UnitResult Result = parseAndCheck(U, Disk, Request, Use, &Switched, Repairs);
  for (unsigned Round = 0; Round < MaxRepairRounds && Repairs.takeProgress();
       ++Round)
    Result = parseAndCheck(U, Disk, Request, Use, &Switched, Repairs);
  // An assert that no build compiles may name what does not exist.
  if (Switched && !Use && any_of(Result.Findings, isError))
    return parseAndCheck(U, Disk, Request, Use, nullptr, Repairs);
  return Result;
}

std::vector<std::string> checksMatching(StringRef Globs) {
  tidy::ClangTidyCheckFactories Factories;
  for (const auto &Module : tidy::ClangTidyModuleRegistry::entries())
    Module.instantiate()->addCheckFactories(Factories);
  tidy::GlobList Selected(Globs);
  std::vector<std::string> Names;
  for (const auto &Factory : Factories)
    if (Selected.contains(Factory.getKey()))
      Names.push_back(Factory.getKey().str());
  sort(Names);
  return Names;
}

} // namespace cuda_tidy::driver
