#include "driver/project/SourceSearch.h"

#include "driver/Paths.h"
#include "driver/project/FileKind.h"
#include "driver/project/FolderWalk.h"
#include "driver/project/IncludeLines.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cuda_tidy::driver {

static bool isCudaHeader(StringRef File) { return File.ends_with(".cuh"); }

static bool mayInclude(StringRef File) {
  return isSource(File) || is_contained({".cuh", ".h", ".hpp", ".hh", ".inl"},
                                        sys::path::extension(File));
}

static std::vector<std::string>
unincludedCudaHeaders(ArrayRef<std::string> Files) {
  std::vector<std::string> Headers;
  copy_if(Files, std::back_inserter(Headers), isCudaHeader);
  if (Headers.empty())
    return Headers;
  StringSet<> Included;
  for (const std::string &File : make_filter_range(Files, mayInclude))
    for (const IncludeLine &Line : includeLinesOf(File))
      Included.insert(sys::path::filename(Line.Header));
  erase_if(Headers, [&](StringRef File) {
    return Included.contains(sys::path::filename(File));
  });
  return Headers;
}

Sources findSources(ArrayRef<std::string> Paths,
                    function_ref<bool(StringRef)> IsBuilt) {
  Sources Found;
  std::vector<std::string> InFolders;
  for (const std::string &Given : Paths) {
    std::string Path = realPath(Given);
    if (!sys::fs::is_directory(Path)) {
      Found.Files.push_back(Path);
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
      ++Found.LeftOut;
  }
  append_range(Found.Files,
               map_range(unincludedCudaHeaders(InFolders), realPath));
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
