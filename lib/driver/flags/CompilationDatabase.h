// Finds and reads compile_commands.json.

#ifndef CUDA_TIDY_DRIVER_FLAGS_COMPILATIONDATABASE_H
#define CUDA_TIDY_DRIVER_FLAGS_COMPILATIONDATABASE_H

#include "llvm/Support/Error.h"
#include <map>
#include <string>
#include <vector>

namespace cuda_tidy::driver {

struct BuildCommand {
  std::string Folder;
  std::vector<std::string> Words;
};

class CompilationDatabase {
public:
  static llvm::Expected<CompilationDatabase> load(llvm::StringRef Path);
  static llvm::Expected<CompilationDatabase> parse(llvm::StringRef Json,
                                                   llvm::StringRef Path);

  const std::string &path() const { return Path; }
  size_t size() const { return Commands.size(); }
  bool buildsCuda() const { return BuildsCuda; }
  /// The commands that compile File, which is a real path.
  llvm::ArrayRef<BuildCommand> commandsFor(llvm::StringRef File) const;
  /// The command of the closest file in File's language, or null.
  const BuildCommand *commandNear(llvm::StringRef File) const;

private:
  void add(const std::string &File, BuildCommand Command);

  std::string Path;
  std::map<std::string, std::vector<BuildCommand>, std::less<>> Commands;
  bool BuildsCuda = false;
};

/// The databases in Folder and the folders above it up to Root, and in their
/// build folders; nearest first.
std::vector<std::string> findDatabases(llvm::StringRef Folder,
                                       llvm::StringRef Root);

} // namespace cuda_tidy::driver

#endif
