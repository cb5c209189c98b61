#include "driver/flags/CommandPlanner.h"

#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "driver/flags/ClangArguments.h"
#include "driver/project/ProjectRoot.h"
#include "driver/project/SiteScan.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

/// The device pass sees host functions too. The host pass is worth its time
/// only where the file itself tells the two apart.
static std::vector<Pass> passesFor(const BuildFlags &Flags, Language Lang,
                                   StringRef File) {
  if (Lang != Language::Cuda || Flags.OnlyPass)
    return {Flags.OnlyPass.value_or(Pass::Host)};
  std::string Text = expectedToOptional(readFile(File)).value_or("");
  if (StringRef(Text).contains("__CUDA_ARCH__"))
    return {Pass::Device, Pass::Host};
  return {Pass::Device};
}

const CommandPlanner::Folder &CommandPlanner::folderOf(StringRef File) {
  auto [It, IsNew] = Folders.try_emplace(parentOf(File));
  auto &[Path, Known] = *It;
  if (IsNew) {
    Known.ProjectRoot = projectRootOf(Path);
    Known.Databases = findDatabases(Path, Known.ProjectRoot);
  }
  return Known;
}

Expected<const CompilationDatabase *>
CommandPlanner::loadDatabase(const std::string &Path) {
  auto It = Databases.find(Path);
  if (It == Databases.end()) {
    Expected<CompilationDatabase> Loaded = CompilationDatabase::load(Path);
    if (!Loaded)
      return Loaded.takeError();
    It = Databases.emplace(Path, std::move(*Loaded)).first;
  }
  return &It->second;
}

Expected<const CompilationDatabase *>
CommandPlanner::databaseFor(StringRef File) {
  if (!Options.BuildPath.empty()) {
    std::string Path = realPath(Options.BuildPath);
    return loadDatabase(sys::fs::is_directory(Path)
                            ? pathIn(Path, "compile_commands.json")
                            : Path);
  }
  const CompilationDatabase *Related = nullptr;
  for (const std::string &Path : folderOf(File).Databases) {
    Expected<const CompilationDatabase *> Database = loadDatabase(Path);
    if (!Database || !(*Database)->commandsFor(File).empty())
      return Database;
    if (!Related && (*Database)->buildsCuda())
      Related = *Database;
  }
  return Related;
}

Expected<Toolkit> CommandPlanner::toolkitFor(const std::string &Prefix) {
  if (auto It = Toolkits.find(Prefix); It != Toolkits.end())
    return It->second;
  std::optional<Toolkit> Named = toolkitAt(Prefix);
  Expected<Toolkit> Found = Named ? Expected<Toolkit>(*Named) : findToolkit();
  if (Found)
    Toolkits.emplace(Prefix, *Found);
  return Found;
}

CommandPlanner::Project &CommandPlanner::projectOf(StringRef File,
                                                   const BuildFlags &Flags) {
  const std::string &Root = folderOf(File).ProjectRoot;
  auto It = Projects.find(Root);
  if (It == Projects.end()) {
    auto Kit = expectedToOptional(toolkitFor(Flags.ToolkitPrefix));
    It = Projects.emplace(Root, Project{{Root, libraryFolders(Kit)}}).first;
  }
  return It->second;
}

void CommandPlanner::addGuesses(BuildFlags &Flags, StringRef File) {
  // CMake and "nvcc -x cu" can compile a file of any name as CUDA.
  if (!Flags.Lang && languageOf(File) == Language::Cxx &&
      alwaysLaunchesKernel(File))
    Flags.Lang = Language::Cuda;
  auto &[Guesser, Python] = projectOf(File, Flags);
  IncludeNeeds Needs = Guesser.guess(File, Flags.Arguments);
  TorchHeaders[File] = Needs.TorchHeader;
  append_range(Flags.Arguments, Needs.Flags);
  if (Needs.UsesCxx20 && Flags.Standard.empty())
    Flags.Standard = "gnu++20";
  if (!Needs.UsesTorch && !Needs.UsesBindings)
    return;
  if (!Python)
    Python = findPythonHeaders(folderOf(File).ProjectRoot);
  // In front, so that the user's -D and -U have the last word.
  std::vector<std::string> Found =
      Needs.UsesTorch
          ? Python->extensionFlags(Flags.Lang.value_or(languageOf(File)))
          : Python->bindingFlags();
  Flags.Arguments.insert(Flags.Arguments.begin(), Found.begin(), Found.end());
}

Expected<std::vector<BuildFlags>>
CommandPlanner::flagsFor(StringRef File, ArrayRef<std::string> ExtraFlags) {
  Expected<const CompilationDatabase *> Database = databaseFor(File);
  if (!Database)
    return Database.takeError();
  ArrayRef<BuildCommand> Commands;
  if (*Database)
    Commands = (*Database)->commandsFor(File);
  bool IsListed = !Commands.empty();
  BuildCommand Borrowed{parentOf(File)};
  if (!IsListed) {
    if (const BuildCommand *Near =
            *Database ? (*Database)->commandNear(File) : nullptr)
      Borrowed = *Near;
    Commands = Borrowed;
  }

  std::vector<BuildFlags> All;
  for (const BuildCommand &Command : Commands) {
    BuildFlags &Flags = All.emplace_back();
    if (Error E = Flags.addCommand(Command.Words, Command.Folder))
      return E;
    if (Error E =
            Flags.add(ExtraFlags, Command.Folder, FlagSource::HostCompiler))
      return E;
    if (Error E = Flags.add(Options.Flags, realPath("."), FlagSource::User))
      return E;
    if (!IsListed)
      addGuesses(Flags, File);
    else if (any_of(Flags.Arguments, [](StringRef Folder) {
               return sys::fs::exists(pathIn(Folder, "ATen"));
             }))
      TorchHeaders[File] = projectOf(File, Flags)
                               .Guesser.guess(File, Flags.Arguments)
                               .TorchHeader;
  }
  return All;
}

Expected<std::vector<ClangArguments>>
CommandPlanner::plan(StringRef File, ArrayRef<std::string> ExtraFlags) {
  Expected<std::vector<BuildFlags>> AllFlags = flagsFor(File, ExtraFlags);
  if (!AllFlags)
    return AllFlags.takeError();

  std::vector<ClangArguments> Ways;
  for (const BuildFlags &Flags : *AllFlags) {
    Language Lang = Flags.Lang.value_or(languageOf(File));
    Expected<Toolkit> Found = toolkitFor(Flags.ToolkitPrefix);
    if (!Found && Lang == Language::Cuda)
      return Found.takeError();
    std::optional<Toolkit> Kit = expectedToOptional(std::move(Found));
    for (Pass Side : passesFor(Flags, Lang, File))
      if (ClangArguments Way = clangArguments(Flags, Lang, Side, Kit);
          !is_contained(Ways, Way))
        Ways.push_back(std::move(Way));
  }
  return Ways;
}

} // namespace cuda_tidy::driver
