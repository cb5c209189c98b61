#include "driver/project/FolderWalk.h"

#include "driver/Paths.h"
#include "driver/SourceText.h"
#include "driver/project/IgnoreRules.h"
#include "driver/project/ProjectRoot.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cuda_tidy::driver {

static void addIgnoreFile(IgnoreRules &Rules, StringRef Folder,
                          StringRef Name = ".gitignore") {
  if (auto Text = expectedToOptional(readFile(pathIn(Folder, Name))))
    Rules.add(Folder, *Text);
}

static bool isForeignFolder(StringRef Folder) {
  StringRef Name = sys::path::filename(Folder);
  return Name.starts_with(".") || Name == "CMakeFiles" ||
         sys::fs::is_symlink_file(Folder) ||
         sys::fs::exists(pathIn(Folder, "pyvenv.cfg")) ||
         sys::fs::exists(pathIn(Folder, "conda-meta"));
}

static void walk(StringRef Folder, IgnoreRules Rules, FolderContents &Found) {
  std::error_code Code;
  if (sys::fs::directory_iterator Probe(Folder, Code); Code) {
    Found.Unreadable.push_back({Folder.str(), Code.message()});
    return;
  }
  addIgnoreFile(Rules, Folder);
  for (std::string &Entry : entriesOf(Folder)) {
    bool IsFolder = sys::fs::is_directory(Entry);
    if (Rules.ignores(Entry, IsFolder))
      continue;
    if (!IsFolder && sys::fs::is_regular_file(Entry))
      Found.Files.push_back(std::move(Entry));
    else if (IsFolder && !isForeignFolder(Entry))
      walk(Entry, Rules, Found);
  }
}

FolderContents walkFolder(StringRef Folder) {
  std::string Root = projectRootOf(Folder);
  IgnoreRules Rules;
  addIgnoreFile(Rules, Root, ".git/info/exclude");
  std::vector<std::string> Above = foldersAbove(Folder);
  for (const std::string &Outer : reverse(Above))
    if (isWithin(Outer, Root))
      addIgnoreFile(Rules, Outer);

  FolderContents Found;
  walk(Folder, Rules, Found);
  return Found;
}

} // namespace cuda_tidy::driver
