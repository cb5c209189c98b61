#include "project/StoredIndex.h"

#include "disk/Paths.h"
#include "disk/Serialization.h"
#include "ir/Serialization.h"
#include <mutex>

using namespace llvm;

namespace cuda_tidy::project {

/// Raise it when an outline or an IndexedFile is stored differently. A module
/// has a version of its own.
constexpr unsigned IndexVersion = 1;

static std::string keyOfOutlines(StringRef Root) {
  return "index" + serialize(IndexVersion, Root.str());
}

static std::string keyOfFile(StringRef Source, Word Name) {
  return "indexed" + serialize(IndexVersion, Source.str(), Name);
}

void storeOutlines(const Store &Cache, StringRef Root,
                   ArrayRef<Outline> Files) {
  Cache.write(keyOfOutlines(Root), serialize(Files));
}

void storeFile(const Store &Cache, StringRef Source, Word Name,
               const IndexedFile &Indexed) {
  Cache.write(keyOfFile(Source, Name), serialize(Indexed));
}

namespace {

class StoredIndex : public Project {
public:
  StoredIndex(Store Cache, std::shared_ptr<const NameIndex> Names)
      : Cache(std::move(Cache)), Names(std::move(Names)) {}

  std::vector<std::string> find(Lookup Asked) override {
    if (!Asked.Header.empty())
      Asked.Header = realPath(Asked.Header);
    return Names->find(Asked);
  }

  Excerpt ask(const std::string &Source, const Question &Asked) override {
    const Loaded *File = &load(Source, Asked.Name);
    if (File->Is == Excerpt::State::NotIndexed)
      File = &load(Source, 0);
    Excerpt Found{File->Is};
    for (const auto &Each : File->Modules)
      Found.add(Each, Asked);
    return Found;
  }

private:
  struct Loaded {
    Excerpt::State Is = Excerpt::State::NotIndexed;
    std::vector<std::shared_ptr<const StoredModule>> Modules;
  };

  const Loaded &load(const std::string &Source, Word Name) {
    const auto [Slot, IsNew] = Files.try_emplace({Source, Name});
    Loaded &File = Slot->second;
    const auto Entry =
        IsNew ? Cache.read(keyOfFile(Source, Name)) : std::nullopt;
    const auto Stored =
        Entry ? deserialize<IndexedFile>(Entry->Value) : std::nullopt;
    if (!Stored || !Disk.areCurrent(Stored->Inputs))
      return File;
    for (const std::string &Bytes : Stored->Modules) {
      // The modules of a file's plain parse are among those for each name.
      std::shared_ptr<const StoredModule> &Same = Modules[digestOf(Bytes)];
      if (!Same)
        if (auto Code = expectedToOptional(ir::deserialize(Bytes)))
          Same = std::make_shared<StoredModule>(std::move(*Code));
      if (!Same)
        return File = {};
      File.Modules.push_back(Same);
    }
    File.Is =
        Stored->Parses ? Excerpt::State::Read : Excerpt::State::Unreadable;
    return File;
  }

  const Store Cache;
  const std::shared_ptr<const NameIndex> Names;
  InputChecker Disk{vfs::getRealFileSystem()};
  std::map<std::pair<std::string, Word>, Loaded> Files;
  std::map<uint64_t, std::shared_ptr<const StoredModule>> Modules;
};

/// An editor asks at each keystroke, so the last one is kept.
std::shared_ptr<const NameIndex> indexOf(StringRef Bytes) {
  static std::mutex Lock;
  static std::pair<uint64_t, std::shared_ptr<const NameIndex>> Last;
  const std::scoped_lock Guard(Lock);
  if (const uint64_t Digest = digestOf(Bytes); Last.first != Digest) {
    auto Outlines = deserialize<std::vector<Outline>>(Bytes);
    Last = {Digest, Outlines ? std::make_shared<NameIndex>(std::move(*Outlines))
                             : nullptr};
  }
  return Last.second;
}

} // namespace

std::unique_ptr<Project> openIndex(StringRef File) {
  const std::optional<Store> Cache = expectedToOptional(Store::forUser());
  if (!Cache)
    return nullptr;
  for (const std::string &Folder : foldersAbove(File))
    if (const auto Entry = Cache->read(keyOfOutlines(Folder)))
      if (auto Names = indexOf(Entry->Value); Names && Names->lists(File))
        return std::make_unique<StoredIndex>(*Cache, std::move(Names));
  return nullptr;
}

} // namespace cuda_tidy::project
