#include "driver/project/ProjectRoot.h"

#include "disk/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

static std::vector<std::string> folderAndAbove(StringRef Folder) {
  return foldersAbove(pathIn(Folder, "entry"));
}

bool holdsManyProjects(StringRef Folder) {
  return Folder == "/" || Folder == "/tmp" || Folder == environment("HOME");
}

static bool hasBuildFile(StringRef Folder) {
  static constexpr StringRef Names[] = {
      "CMakeLists.txt", "Makefile",     "meson.build", "setup.py",
      "pyproject.toml", "MODULE.bazel", "WORKSPACE",   "compile_commands.json"};
  return any_of(Names, [&](StringRef Name) {
    return sys::fs::exists(pathIn(Folder, Name));
  });
}

std::optional<std::string> repositoryOf(StringRef Folder) {
  for (const std::string &Candidate : folderAndAbove(Folder))
    if (sys::fs::exists(pathIn(Candidate, ".git")))
      return Candidate;
  return std::nullopt;
}

std::string projectRootOf(StringRef Folder) {
  if (std::optional<std::string> Repository = repositoryOf(Folder))
    return *Repository;
  std::vector<std::string> Candidates = folderAndAbove(Folder);
  for (const std::string &Candidate : reverse(Candidates))
    if (!holdsManyProjects(Candidate) && hasBuildFile(Candidate))
      return Candidate;
  std::string Here = realPath(".");
  return isWithin(Folder, Here) && !holdsManyProjects(Here) ? Here
                                                            : Folder.str();
}

} // namespace cuda_tidy::driver
