#include "driver/index/ProjectFiles.h"

#include "disk/Inputs.h"
#include "disk/Paths.h"
#include "disk/Serialization.h"
#include "driver/index/OutlineScan.h"
#include "driver/lint/LintCache.h"
#include "driver/lint/ProgressBar.h"
#include "driver/project/FileKind.h"
#include "driver/project/FolderWalk.h"
#include "driver/project/ProjectRoot.h"
#include "driver/project/SourceSearch.h"
#include "kb/UserKnowledge.h"

using namespace llvm;

namespace cuda_tidy::driver {

static std::vector<std::string> codeIn(const std::string &Folder) {
  std::vector<std::string> Files;
  if (!holdsManyProjects(Folder))
    for (const std::string &File : walkFolder(Folder).Files)
      if ((isSource(File) || isHeader(File)) && !isInLibrary(File))
        Files.push_back(sys::fs::is_symlink_file(File) ? realPath(File) : File);
  return Files;
}

ProjectFiles::ProjectFiles(const std::string &Folder,
                           ArrayRef<std::string> Linted, Planner Plan)
    : Root(projectRootOf(Folder)), Plan(std::move(Plan)) {
  // What a repository ignores, such as a download, is a project of its own.
  if (isLeftOutOfWalk(Root, Folder)) {
    const std::string Here = realPath(".");
    Root =
        isWithin(Folder, Here) && isLeftOutOfWalk(Root, Here) ? Here : Folder;
  }
  Paths = codeIn(Root);
  append_range(Paths, Linted);
  sort(Paths);
  Paths.erase(llvm::unique(Paths), Paths.end());
}

ProjectFiles::~ProjectFiles() {
  if (!Scratch.empty())
    std::ignore = sys::fs::remove_directories(Scratch);
}

const project::NameIndex &
ProjectFiles::namesOn(const IntrusiveRefCntPtr<vfs::FileSystem> &Disk,
                      const std::optional<Store> &Cache) {
  if (Scanned == Disk)
    return *Names;
  const std::string Inside = pathIn(Root, "entry");
  const std::string Key =
      "outlines" + serialize(programDigest(), Root, contractsTextFor(Inside));
  std::vector<project::Outline> Earlier, All;
  if (Names)
    Earlier = Names->outlines();
  else if (const auto Entry = Cache ? Cache->read(Key) : std::nullopt)
    Earlier = deserialize<decltype(Earlier)>(Entry->Value).value_or(Earlier);

  // A broken contract is reported when a file is linted.
  const auto Known = expectedToOptional(kb::contractsFor(Inside));
  ProgressBar Progress("scanning", Paths.size());
  bool IsChanged = false;
  for (const std::string &Path : Paths) {
    Progress.advance();
    const auto Text = Disk->getBufferForFile(Path);
    if (!Text)
      continue;
    const uint64_t Digest = digestOf((*Text)->getBuffer());
    const auto Same =
        std::ranges::lower_bound(Earlier, Path, {}, &project::Outline::Path);
    if (Same != Earlier.end() && Same->Path == Path && Same->Digest == Digest) {
      All.push_back(std::exchange(*Same, {Path}));
      continue;
    }
    IsChanged = true;
    All.push_back({Path, Digest, isSource(Path)});
    scanOutline((*Text)->getBuffer().str(),
                Known ? **Known : kb::Contracts::builtin(), All.back());
  }
  // Only the first disk is the real one.
  if (Cache && IsChanged && !Names)
    Cache->write(Key, serialize(All));
  Scanned = Disk;
  return Names.emplace(std::move(All));
}

const std::optional<std::vector<Unit>> &
ProjectFiles::unitsOf(const std::string &Source) {
  const auto [Slot, IsNew] = Units.try_emplace(Source);
  if (IsNew)
    Slot->second = Plan(Source);
  return Slot->second;
}

Store ProjectFiles::scratch() {
  // Without a folder a store keeps nothing, and each worker parses for itself.
  if (Scratch.empty() && sys::fs::createUniqueDirectory("cuda-tidy", Scratch))
    Scratch.clear();
  return {std::string(Scratch), UINT64_MAX};
}

} // namespace cuda_tidy::driver
