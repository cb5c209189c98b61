#include "driver/project/TidyConfig.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "kb/Check.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace cuda_tidy::driver {

/// By clang-tidy's own reading of globs.
static bool namesOurs(StringRef Glob) {
  const clang::tidy::GlobList Selected(Glob.drop_front(Glob.starts_with("-")));
  return any_of(make_first_range(kb::builtinChecks()),
                [&](StringRef Name) { return Selected.contains(Name); });
}

static SmallVector<StringRef> globsIn(StringRef Checks) {
  SmallVector<StringRef> Globs;
  SplitString(Checks, Globs, ", \t\r\n");
  return Globs;
}

/// Comments out a "CheckOptions:" with nothing under it, which clang-tidy's
/// reader takes for an error.
static void dropBareOptions(std::string &Text) {
  static const Regex Bare(
      "(^|\n)(CheckOptions:)([ \t\r]*(#[^\n]*)?(\n|$))+([A-Za-z.]|$)");
  if (SmallVector<StringRef> Parts; Bare.match(Text, &Parts))
    Text[Parts[2].data() - Text.data()] = '#';
}

static Expected<ClangTidyOptions> parseConfigFile(StringRef Path) {
  Expected<std::string> Text = readDocument(Path);
  if (!Text)
    return Text.takeError();
  dropBareOptions(*Text);
  // The YAML reader would blame the syntax, even in a comment.
  if (size_t Offset = 0; !json::isUTF8(*Text, &Offset))
    return createFileError(
        Path, createStringError(
                  "line " + Twine(SourceText(*Text).positionOf(Offset).Line) +
                  ": not UTF-8; save the file as UTF-8"));
  std::string Problem;
  auto Options = clang::tidy::parseConfigurationWithDiags(
      MemoryBufferRef(*Text, Path), [&](const SMDiagnostic &Diagnostic) {
        if (Problem.empty())
          Problem = ("line " + Twine(Diagnostic.getLineNo()) + ": " +
                     Diagnostic.getMessage())
                        .str();
      });
  if (!Options)
    return createFileError(Path, createStringError(Problem));
  // A misspelt name would turn a check off, or leave it on, in silence.
  const std::string Checks = Options->Checks.value_or("");
  for (StringRef Glob : globsIn(Checks))
    if (Glob.ltrim('-').starts_with("cuda-") && !namesOurs(Glob))
      return createFileError(
          Path, createStringError("'" + Glob +
                                  "' matches no check; see --list-checks"));
  // A broken filter matches nothing, and would hide all findings in headers.
  for (const auto &Filter :
       {Options->HeaderFilterRegex, Options->ExcludeHeaderFilterRegex})
    if (Filter && !Filter->empty() && !Regex(*Filter).isValid(Problem))
      return createFileError(
          Path, createStringError("the header filter '" + *Filter +
                                  "' is no regular expression: " + Problem));
  return *Options;
}

/// The files' options, outermost first.
static Expected<std::vector<ClangTidyOptions>> configsFor(StringRef Folder) {
  std::vector<ClangTidyOptions> Configs;
  for (const std::string &Outer : foldersAbove(pathIn(Folder, "source"))) {
    std::string Path = pathIn(Outer, ".clang-tidy");
    if (!sys::fs::exists(Path) && !sys::fs::is_symlink_file(Path))
      continue;
    // clang-tidy goes on to the next folder, as if there were no file.
    if (uint64_t Size = 0; !sys::fs::file_size(Path, Size) && Size == 0)
      continue;
    Expected<ClangTidyOptions> Options = parseConfigFile(Path);
    if (!Options)
      return Options.takeError();
    Configs.insert(Configs.begin(), *Options);
    if (!Options->InheritParentConfig.value_or(false))
      break;
  }
  return Configs;
}

std::string ourChecksFrom(StringRef ProjectChecks) {
  SmallVector<StringRef> Ours;
  bool StartsEmpty = false;
  for (StringRef Glob : globsIn(ProjectChecks)) {
    if (Glob == "*" || Glob == "-*") {
      Ours.clear();
      StartsEmpty = Glob == "-*";
    } else if (namesOurs(Glob)) {
      Ours.push_back(Glob);
    }
  }
  if (!StartsEmpty || all_of(Ours, [](StringRef G) { return G[0] == '-'; }))
    Ours.insert(Ours.begin(), "cuda-*");
  return join(Ours, ",");
}

Expected<TidyConfig> loadTidyConfig(StringRef Folder,
                                    const ConfigOverrides &Overrides) {
  Expected<std::vector<ClangTidyOptions>> Configs = configsFor(Folder);
  if (!Configs)
    return Configs.takeError();
  ClangTidyOptions Project;
  for (auto [Order, Config] : enumerate(*Configs))
    Project.mergeWith(Config, Order);

  ClangTidyOptions Ours;
  Ours.Checks = ourChecksFrom(Project.Checks.value_or(""));
  if (!Overrides.Checks.empty())
    *Ours.Checks += "," + Overrides.Checks;
  Ours.HeaderFilterRegex = Project.HeaderFilterRegex;
  if (Ours.HeaderFilterRegex.value_or("").empty())
    Ours.HeaderFilterRegex = ".*";
  Ours.ExcludeHeaderFilterRegex = Project.ExcludeHeaderFilterRegex;
  Ours.CheckOptions = Project.CheckOptions;
  if (Overrides.Strict)
    Ours.CheckOptions["StrictMode"] = "true";
  if (Overrides.Verbose)
    Ours.CheckOptions["CudaTidyVerbose"] = "true";

  TidyConfig Config{clang::tidy::configurationAsText(Ours), *Ours.Checks};
  for (const auto &Extra : {Project.ExtraArgsBefore, Project.ExtraArgs})
    if (Extra)
      append_range(Config.ExtraArguments, *Extra);
  return Config;
}

} // namespace cuda_tidy::driver
