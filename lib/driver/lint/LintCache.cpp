#include "driver/lint/LintCache.h"

#include "disk/Paths.h"
#include "disk/Serialization.h"
#include "driver/Installation.h"
#include "kb/UserKnowledge.h"
#include "clang/Basic/Version.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

/// Raise it when a prefix is built or stored differently. Findings need no
/// version: their key holds the whole program.
constexpr unsigned PrefixVersion = 4;

constexpr const char *BaseSuffix = "base";

template <typename T>
std::optional<T> readIfCurrent(const Store &Entries, StringRef Key,
                               InputChecker &Checker) {
  std::optional<Store::Entry> Entry = Entries.read(Key);
  std::optional<T> Value = Entry ? deserialize<T>(Entry->Value) : std::nullopt;
  if (Value && !Checker.areCurrent(Value->Inputs))
    return std::nullopt;
  return Value;
}

} // namespace

LintCache::LintCache(Store Entries, IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                     bool IsOfBase)
    : Entries(std::move(Entries)), Checker(std::move(Disk)),
      Compiler(serialize(clang::getClangFullVersion(), environment("CPATH"),
                         environment("C_INCLUDE_PATH"),
                         environment("CPLUS_INCLUDE_PATH"))),
      IsOfBase(IsOfBase) {}

uint64_t programDigest() {
  static const uint64_t Digest =
      InputChecker(vfs::getRealFileSystem())
          .stateOf(Installation::get().Program, Aspect::Content);
  return Digest;
}

std::string contractsTextFor(StringRef File) {
  auto Folders = kb::readUserFolders(parentOf(File));
  if (!Folders)
    return toString(Folders.takeError());
  std::string Contracts;
  for (const std::vector<kb::KnowledgeFile> &Folder : *Folders)
    for (const kb::KnowledgeFile &Contract : Folder)
      Contracts += serialize(Contract.Path, Contract.Bytes);
  return Contracts;
}

std::string LintCache::keyOf(const Unit &U) {
  return "findings" +
         serialize(programDigest(), Compiler, U, contractsTextFor(U.File));
}

std::string LintCache::keyOf(const PrefixSource &Source) const {
  return "prefix" + serialize(PrefixVersion, Compiler, Source);
}

// Either entry may fit: the base was often linted as the work tree before.
std::optional<StoredResult> LintCache::resultOf(const Unit &U) {
  const std::string Key = keyOf(U);
  for (const std::string &Each : {Key, Key + BaseSuffix})
    if (auto Stored = readIfCurrent<StoredResult>(Entries, Each, Checker))
      return Stored;
  return std::nullopt;
}

void LintCache::keepResult(const Unit &U, UnitResult &Result,
                           std::vector<Input> Inputs) {
  const std::string Key = keyOf(U);
  Result.Stamp = digestOf(Key + serialize(Inputs));
  Entries.write(Key + (IsOfBase ? BaseSuffix : ""),
                serialize(StoredResult{std::move(Inputs), Result}));
}

std::optional<PrefixManifest>
LintCache::manifestOf(const PrefixSource &Source) {
  return readIfCurrent<PrefixManifest>(Entries, keyOf(Source), Checker);
}

bool LintCache::knows(const PrefixSource &Source) {
  std::optional<PrefixManifest> Manifest = manifestOf(Source);
  return Manifest && (!Manifest->IsUsable ||
                      Entries.read(keyOf(Source) + serialize(*Manifest)));
}

bool LintCache::nearlyCovers(const PrefixSource &Source, const Unit &U) {
  constexpr size_t MaxOtherHeaders = 8;
  const auto FilesRead = [](ArrayRef<Input> Inputs) -> size_t {
    return count_if(Inputs, [](const Input &I) {
      return I.Seen == Aspect::Content && I.State != 0;
    });
  };
  std::optional<PrefixManifest> Manifest = manifestOf(Source);
  std::optional<Store::Entry> Entry =
      Manifest && Manifest->IsUsable ? Entries.read(keyOf(U)) : std::nullopt;
  auto Last = Entry ? deserialize<StoredResult>(Entry->Value) : std::nullopt;
  return Last && FilesRead(Last->Inputs) <=
                     FilesRead(Manifest->Inputs) + MaxOtherHeaders;
}

std::optional<Prefix> LintCache::usablePrefix(const PrefixSource &Source) {
  std::optional<PrefixManifest> Manifest = manifestOf(Source);
  if (!Manifest || !Manifest->IsUsable)
    return std::nullopt;
  std::optional<Store::Entry> Header =
      Entries.read(keyOf(Source) + serialize(*Manifest));
  if (!Header)
    return std::nullopt;
  return Prefix{std::move(*Manifest), std::move(Header->File), Header->Value};
}

void LintCache::keepPrefix(const PrefixSource &Source, const Prefix &Built) {
  // The manifest is part of the header's key, so parallel runs cannot mix them.
  std::string Manifest = serialize(Built.Manifest);
  if (Built.Manifest.IsUsable)
    Entries.write(keyOf(Source) + Manifest, Built.Bytes);
  Entries.write(keyOf(Source), Manifest);
}

} // namespace cuda_tidy::driver
