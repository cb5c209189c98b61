#include "driver/project/FolderWalk.h"

#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "driver/project/Git.h"
#include "driver/project/IgnoreRules.h"
#include "driver/project/ProjectRoot.h"
#include "llvm/ADT/StringExtras.h"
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

static void walk(StringRef Folder, IgnoreRules Rules, FolderContents &Found,
                 std::vector<std::string> &Ignored) {
  std::error_code Code;
  if (sys::fs::directory_iterator Probe(Folder, Code); Code) {
    Found.Unreadable.push_back({Folder.str(), Code.message()});
    return;
  }
  addIgnoreFile(Rules, Folder);
  for (std::string &Entry : entriesOf(Folder)) {
    bool IsFolder = sys::fs::is_directory(Entry);
    if (Rules.ignores(Entry, IsFolder)) {
      Ignored.push_back(std::move(Entry));
      continue;
    }
    if (!IsFolder && sys::fs::is_regular_file(Entry))
      Found.Files.push_back(std::move(Entry));
    else if (IsFolder && !isForeignFolder(Entry))
      walk(Entry, Rules, Found, Ignored);
  }
}

/// Git ignores no file that it tracks.
static void addTracked(ArrayRef<std::string> Ignored, FolderContents &Found) {
  std::map<std::string, std::set<std::string>> ByRepository;
  for (const std::string &Path : Ignored)
    if (std::optional<std::string> Repository = repositoryOf(parentOf(Path)))
      ByRepository[*Repository].insert(Path);
  for (const auto &[Repository, Paths] : ByRepository) {
    const std::string Listing =
        expectedToOptional(git(Repository, {"ls-files", "-z"})).value_or("");
    for (StringRef Name : split(Listing, '\0')) {
      const std::string File = pathIn(Repository, Name);
      StringRef Above = File;
      while (Above.size() > Repository.size() && !Paths.contains(Above.str()))
        Above = sys::path::parent_path(Above);
      if (Above.size() > Repository.size() && sys::fs::is_regular_file(File))
        Found.Files.push_back(File);
    }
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
  std::vector<std::string> Ignored;
  walk(Folder, Rules, Found, Ignored);
  addTracked(Ignored, Found);
  return Found;
}

bool isLeftOutOfWalk(StringRef Root, StringRef Folder) {
  IgnoreRules Rules;
  addIgnoreFile(Rules, Root, ".git/info/exclude");
  std::vector<std::string> Way = foldersAbove(pathIn(Folder, "entry"));
  for (const std::string &Each : reverse(Way)) {
    if (!isWithin(Each, Root))
      continue;
    if (Each != Root &&
        (isForeignFolder(Each) || Rules.ignores(Each, /*IsFolder=*/true)))
      return true;
    addIgnoreFile(Rules, Each);
  }
  return false;
}

} // namespace cuda_tidy::driver
