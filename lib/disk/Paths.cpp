#include "disk/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace cuda_tidy {

std::string pathIn(StringRef Folder, const Twine &Path) {
  SmallString<256> Joined(sys::path::is_absolute(Path) ? "" : Folder);
  sys::path::append(Joined, Path);
  // ".." stays: after a symbolic link it does not undo the last component.
  sys::path::remove_dots(Joined);
  return std::string(Joined);
}

std::string realPath(StringRef Path) {
  SmallString<256> Resolved;
  if (sys::fs::real_path(Path, Resolved)) {
    Resolved = Path;
    std::ignore = sys::fs::make_absolute(Resolved);
    sys::path::remove_dots(Resolved, /*remove_dot_dot=*/true);
  }
  return std::string(Resolved);
}

std::string parentOf(StringRef Path) {
  return sys::path::parent_path(Path).str();
}

std::vector<std::string> foldersAbove(StringRef Path) {
  std::vector<std::string> Folders;
  while (!(Path = sys::path::parent_path(Path)).empty())
    Folders.push_back(Path.str());
  return Folders;
}

bool isWithin(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.front() == '/');
}

std::string relativeTo(StringRef Folder, StringRef Path) {
  if (isWithin(Path, Folder))
    Path = Path.substr(Folder.size()).ltrim('/');
  return Path.str();
}

std::vector<std::string> entriesOf(StringRef Folder) {
  std::vector<std::string> Entries;
  std::error_code Code;
  for (sys::fs::directory_iterator It(Folder, Code), End; !Code && It != End;
       It.increment(Code))
    Entries.push_back(It->path());
  sort(Entries);
  return Entries;
}

std::vector<std::string> expandPattern(StringRef Folder, StringRef Pattern) {
  if (Pattern.empty())
    return sys::fs::exists(Folder) ? std::vector{Folder.str()}
                                   : std::vector<std::string>();
  auto [Component, Rest] = Pattern.split('/');
  if (!Component.consume_back("*"))
    return expandPattern(pathIn(Folder, Component), Rest);

  std::vector<std::string> Entries = entriesOf(Folder), Matches;
  sort(Entries,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) > 0; });
  for (const std::string &Entry : Entries)
    if (sys::path::filename(Entry).starts_with(Component))
      append_range(Matches, expandPattern(Entry, Rest));
  return Matches;
}

std::string environment(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

std::string userFolder(StringRef Variable, StringRef BelowHome) {
  std::string Base = environment(Variable);
  if (Base.empty()) {
    SmallString<128> Home;
    if (!sys::path::home_directory(Home))
      return "";
    Base = pathIn(Home, BelowHome);
  }
  return pathIn(realPath(Base), "cuda-tidy");
}

} // namespace cuda_tidy
