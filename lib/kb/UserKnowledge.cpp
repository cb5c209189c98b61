#include "kb/UserKnowledge.h"

#include "kb/Yaml.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace cuda_tidy::kb {
namespace {

using Folder = std::vector<KnowledgeFile>;

constexpr size_t MaxFolderBytes = 16 * MaxFileBytes;
constexpr size_t MaxFolderItems = 4096;

Error unreadable(StringRef Path, std::error_code Cause) {
  return faultAt(Path + ":1", "cannot read: " + Cause.message());
}

/// Reads no more than it takes to tell that the file is too large.
Expected<KnowledgeFile> readFile(const std::string &Path) {
  fs::file_status Status;
  if (const std::error_code Fault = fs::status(Path, Status))
    return unreadable(Path, Fault);
  if (!fs::is_regular_file(Status))
    return faultAt(Path + ":1", "not a regular file");
  // Not mapped, since an editor may be rewriting it.
  const auto Buffer = MemoryBuffer::getFileSlice(
      Path, std::min<uint64_t>(Status.getSize(), MaxFileBytes + 1),
      /*Offset=*/0, /*IsVolatile=*/true);
  if (!Buffer)
    return unreadable(Path, Buffer.getError());
  return KnowledgeFile{Path, (*Buffer)->getBuffer().str()};
}

Expected<std::vector<std::string>> listFiles(StringRef Root) {
  std::vector<std::string> Paths;
  std::error_code Fault;
  size_t Items = 0;
  for (fs::recursive_directory_iterator Item(Root, Fault), End;
       !Fault && Item != End; Item.increment(Fault)) {
    if (++Items > MaxFolderItems)
      return faultAt(Root + ":1", "more than " + Twine(MaxFolderItems) +
                                      " files and folders");
    // Editors and macOS leave hidden files named after the real ones.
    if (path::filename(Item->path()).starts_with("."))
      Item.no_push();
    else if (is_contained({".yaml", ".yml", ".json"},
                          path::extension(Item->path()).lower()))
      Paths.push_back(Item->path());
  }
  if (Fault)
    return unreadable(Root, Fault);
  sort(Paths);
  return Paths;
}

Expected<Folder> readFolder(StringRef Root) {
  if (!fs::is_directory(Root))
    return faultAt(Root + ":1", ".cuda-tidy must be a folder; move this file "
                                "into one, as .cuda-tidy/NAME.yaml");
  Expected<std::vector<std::string>> Paths = listFiles(Root);
  if (!Paths)
    return Paths.takeError();
  Folder Files;
  size_t Bytes = 0;
  for (const std::string &Path : *Paths) {
    Expected<KnowledgeFile> File = readFile(Path);
    if (!File)
      return File.takeError();
    Bytes += File->Bytes.size();
    if (Bytes > MaxFolderBytes)
      return faultAt(Path + ":1", "the folder holds more than " +
                                      Twine(MaxFolderBytes >> 20) + " MiB");
    Files.push_back(std::move(*File));
  }
  return Files;
}

template <typename Value>
std::shared_ptr<const Value> unowned(const Value &Immortal) {
  return {std::shared_ptr<void>(), &Immortal};
}

/// Parses the folders, unless they are as they were last time. Their bytes are
/// compared, since two saves within a clock's tick leave the same time stamp.
Expected<std::shared_ptr<const Knowledge>> load(std::vector<Folder> Folders) {
  struct Loaded {
    std::vector<Folder> Folders;
    std::shared_ptr<const Knowledge> Known;
  };
  static std::mutex Lock;
  static StringMap<Loaded> ByNearestFolder;

  const std::scoped_lock Guard(Lock);
  const StringRef Nearest = Folders.back().front().Path;
  Loaded &Last = ByNearestFolder[path::parent_path(Nearest)];
  if (Last.Folders != Folders) {
    auto Known = std::make_shared<Knowledge>(Knowledge::builtin());
    for (const Folder &Files : Folders)
      if (Error Fault = Known->addFolder(Files))
        return Fault;
    Last = {std::move(Folders), std::move(Known)};
  }
  return Last.Known;
}

} // namespace

Expected<std::vector<Folder>> readUserFolders(StringRef Directory) {
  SmallString<256> Absolute(Directory);
  if (const std::error_code Fault = fs::make_absolute(Absolute))
    return unreadable(Directory, Fault);
  path::remove_dots(Absolute, /*remove_dot_dot=*/true);
  std::vector<Folder> Folders;
  for (StringRef Parent = Absolute; !Parent.empty();
       Parent = path::parent_path(Parent)) {
    SmallString<256> Root(Parent);
    path::append(Root, ".cuda-tidy");
    if (!fs::exists(Root) && !fs::is_symlink_file(Root))
      continue;
    Expected<Folder> Files = readFolder(Root);
    if (!Files)
      return Files.takeError();
    if (!Files->empty())
      Folders.insert(Folders.begin(), std::move(*Files));
  }
  return Folders;
}

Expected<std::shared_ptr<const Knowledge>> knowledgeIn(StringRef Directory) {
  Expected<std::vector<Folder>> Folders = readUserFolders(Directory);
  if (!Folders)
    return Folders.takeError();
  if (Folders->empty())
    return unowned(Knowledge::builtin());
  return load(std::move(*Folders));
}

Expected<std::shared_ptr<const Contracts>> contractsFor(StringRef SourcePath) {
  Expected<std::vector<Folder>> Folders =
      readUserFolders(path::parent_path(SourcePath));
  if (!Folders)
    return Folders.takeError();
  // The usual case has no use for the entries, so they stay unparsed.
  if (Folders->empty())
    return unowned(Contracts::builtin());
  Expected<std::shared_ptr<const Knowledge>> Known = load(std::move(*Folders));
  if (!Known)
    return Known.takeError();
  return std::shared_ptr<const Contracts>(*Known, &(*Known)->Apis);
}

} // namespace cuda_tidy::kb
