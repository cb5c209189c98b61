#include "driver/project/SourceSearch.h"

#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "driver/project/FileKind.h"
#include "driver/project/FolderWalk.h"
#include "driver/project/IncludeLines.h"
#include "driver/project/SiteScan.h"
#include "kb/Contracts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

bool isInLibrary(StringRef File) {
  const kb::Contracts &Known = kb::Contracts::builtin();
  return any_of(Known.Landmarks.keys(), [&](StringRef Folder) {
    const size_t At = File.rfind(("/" + Folder).str());
    return At != StringRef::npos &&
           Known.isLibraryHeader(File.take_front(At), File.substr(At + 1));
  });
}

/// The files that #include lines may lead to: the one beside the includer, or
/// else each whose path ends so.
static StringSet<> includedAmong(ArrayRef<std::string> Files) {
  StringMap<SmallVector<StringRef, 1>> ByName;
  std::vector<std::string> Pending;
  for (const std::string &File : Files) {
    ByName[sys::path::filename(File)].push_back(File);
    if (isSource(File) || isHeader(File))
      Pending.push_back(File);
  }
  StringSet<> Included;
  while (!Pending.empty()) {
    const std::string Includer = std::move(Pending.back());
    Pending.pop_back();
    for (const IncludeLine &Line : includeLinesOf(Includer)) {
      const std::string Beside = pathIn(parentOf(Includer), Line.Header);
      const bool IsBeside = !Line.IsAngled && sys::fs::is_regular_file(Beside);
      const std::string Tail = "/" + StringRef(Line.Header).ltrim("./").str();
      for (StringRef File : ByName.lookup(sys::path::filename(Line.Header)))
        if ((IsBeside ? sys::fs::equivalent(File, Beside)
                      : File.ends_with(Tail)) &&
            Included.insert(File).second && !isSource(File) && !isHeader(File))
          Pending.push_back(File.str());
    }
  }
  return Included;
}

static void addHeaders(std::vector<std::string> Files, Sources &Found) {
  erase_if(Files, isInLibrary);
  const StringSet<> Included = includedAmong(Files);
  for (const std::string &File : Files)
    if (!isSource(File) && Included.contains(File))
      Found.IncludedHeaders.push_back(realPath(File));
    else if (File.ends_with(".cuh") ||
             (isHeader(File) && fileMayHaveSites(File)))
      Found.Files.push_back(realPath(File));
}

Sources findSources(ArrayRef<std::string> Paths,
                    function_ref<bool(StringRef)> IsBuilt) {
  Sources Found;
  std::vector<std::string> InFolders;
  for (const std::string &Given : Paths) {
    std::string Path = realPath(Given);
    if (!sys::fs::is_directory(Path)) {
      Found.Files.push_back(Path);
      Found.Named.push_back(Path);
      continue;
    }
    Found.Folders.push_back(Path);
    FolderContents Contents = walkFolder(Path);
    append_range(InFolders, Contents.Files);
    append_range(Found.Failures, Contents.Unreadable);
  }

  for (const std::string &File : make_filter_range(InFolders, isSource)) {
    std::string Path = realPath(File);
    if (isCudaSource(File) || IsBuilt(Path))
      Found.Files.push_back(Path);
    else
      Found.LeftOut.push_back(Path);
  }
  addHeaders(std::move(InFolders), Found);
  sort(Found.Files);
  Found.Files.erase(llvm::unique(Found.Files), Found.Files.end());
  return Found;
}

Expected<Shard> Shard::parse(StringRef Text) {
  Shard Part;
  auto [Index, Count] = Text.split('/');
  if (!to_integer(Index, Part.Index, 10) ||
      !to_integer(Count, Part.Count, 10) || Part.Index == 0 ||
      Part.Index > Part.Count)
    return createStringError("--shard is '" + Text +
                             "', not I/N with I from 1 to N");
  return Part;
}

std::vector<std::string> Shard::select(ArrayRef<std::string> Files) const {
  std::vector<std::string> Selected;
  for (size_t I = Index - 1; I < Files.size(); I += Count)
    Selected.push_back(Files[I]);
  return Selected;
}

} // namespace cuda_tidy::driver
