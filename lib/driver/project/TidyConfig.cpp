#include "driver/project/TidyConfig.h"

#include "clang-tidy/ClangTidyOptions.h"
#include "driver/Paths.h"
#include "driver/SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace cuda_tidy::driver {

static Expected<ClangTidyOptions> parseConfigFile(StringRef Path) {
  Expected<std::string> Text = readDocument(Path);
  if (!Text)
    return Text.takeError();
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
  SmallVector<StringRef> Globs, Ours;
  SplitString(ProjectChecks, Globs, ", \t\r\n");
  bool StartsEmpty = false;
  for (StringRef Glob : Globs) {
    if (Glob == "*" || Glob == "-*") {
      Ours.clear();
      StartsEmpty = Glob == "-*";
    } else if (Glob.ltrim('-').starts_with("cuda")) {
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
