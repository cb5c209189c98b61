// Decides how each file is parsed: from the build's database if there is one,
// and otherwise from what is installed and what the file includes.

#ifndef CUDA_TIDY_DRIVER_FLAGS_COMMANDPLANNER_H
#define CUDA_TIDY_DRIVER_FLAGS_COMMANDPLANNER_H

#include "driver/flags/BuildFlags.h"
#include "driver/flags/CompilationDatabase.h"
#include "driver/flags/IncludeGuesser.h"
#include "driver/flags/PyTorch.h"
#include "driver/flags/Toolkit.h"

namespace cuda_tidy::driver {

struct FlagOptions {
  /// A database, or its folder. Empty to look for one.
  std::string BuildPath;
  /// The user's flags, which come after the build's.
  std::vector<std::string> Flags;
};

/// Clang's arguments, without the program's name and the file's.
using ClangArguments = std::vector<std::string>;

class CommandPlanner {
public:
  explicit CommandPlanner(FlagOptions Options) : Options(std::move(Options)) {}

  /// The ways in which File must be parsed for all its code to be seen; the
  /// first is the main one. ExtraFlags are those of .clang-tidy.
  llvm::Expected<std::vector<ClangArguments>>
  plan(llvm::StringRef File, llvm::ArrayRef<std::string> ExtraFlags);

  /// For a file that was planned: the heaviest of PyTorch's headers that it
  /// includes, or "".
  llvm::StringRef torchHeaderOf(llvm::StringRef File) const {
    return TorchHeaders.lookup(File);
  }

  /// The database that lists File; else one that builds other CUDA files of its
  /// project; else null.
  llvm::Expected<const CompilationDatabase *> databaseFor(llvm::StringRef File);

private:
  struct Folder {
    std::string ProjectRoot;
    std::vector<std::string> Databases;
  };
  struct Project {
    IncludeGuesser Guesser;
    std::optional<PythonHeaders> Python;
  };

  const Folder &folderOf(llvm::StringRef File);
  llvm::Expected<const CompilationDatabase *>
  loadDatabase(const std::string &Path);
  llvm::Expected<std::vector<BuildFlags>>
  flagsFor(llvm::StringRef File, llvm::ArrayRef<std::string> ExtraFlags);
  Project &projectOf(llvm::StringRef File, const BuildFlags &Flags);
  void addGuesses(BuildFlags &Flags, llvm::StringRef File);
  /// The toolkit at Prefix if there is one, else the machine's.
  llvm::Expected<Toolkit> toolkitFor(const std::string &Prefix);

  FlagOptions Options;
  std::map<std::string, Folder> Folders;
  std::map<std::string, Project> Projects;
  std::map<std::string, CompilationDatabase> Databases;
  std::map<std::string, Toolkit> Toolkits;
  llvm::StringMap<llvm::StringRef> TorchHeaders;
};

} // namespace cuda_tidy::driver

#endif
