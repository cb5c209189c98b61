#include "disk/Store.h"

#include "disk/AtomicWrite.h"
#include "disk/Inputs.h"
#include "disk/Paths.h"
#include "disk/Serialization.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BLAKE3.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy {

/// With the format's version. A checksum follows, then the value.
constexpr StringLiteral Magic = "cudatdy1";
constexpr size_t HeaderSize = Magic.size() + sizeof(uint64_t);
/// pruneCache touches only files that are named so.
constexpr StringLiteral FilePrefix = "llvmcache-";
constexpr uint64_t DefaultMegabytes = 4096;

static std::string headerFor(StringRef Value) {
  return Magic.str() + serialize(digestOf(Value));
}

Expected<Store> Store::forUser() {
  uint64_t Megabytes = DefaultMegabytes;
  std::string Chosen = environment("CUDA_TIDY_CACHE_MB");
  if (!Chosen.empty() && (!to_integer(Chosen, Megabytes, 10) || Megabytes == 0))
    return createStringError("CUDA_TIDY_CACHE_MB is '" + Chosen +
                             "', not a positive number of megabytes");
  return Store(userFolder("XDG_CACHE_HOME", ".cache"),
               SaturatingMultiply<uint64_t>(Megabytes, 1 << 20));
}

bool Store::isWritable() const {
  return !Folder.empty() && !sys::fs::create_directories(Folder) &&
         sys::fs::is_directory(Folder) && sys::fs::can_write(Folder);
}

std::string Store::pathOf(StringRef Key) const {
  auto Digest = BLAKE3::hash<16>(arrayRefFromStringRef(Key));
  return pathIn(Folder, FilePrefix + toHex(Digest, /*LowerCase=*/true));
}

std::optional<Store::Entry> Store::read(StringRef Key) const {
  if (Folder.empty())
    return std::nullopt;
  std::string Path = pathOf(Key);
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return std::nullopt;
  StringRef Bytes = (*File)->getBuffer(), Value = Bytes.substr(HeaderSize);
  if (!Bytes.starts_with(headerFor(Value)))
    return std::nullopt;
  // Pruning goes by access times, which most file systems keep lazily.
  utimensat(AT_FDCWD, Path.c_str(), nullptr, 0);
  return Entry{std::move(*File), Value};
}

void Store::write(StringRef Key, StringRef Value) const {
  if (!isWritable())
    return;
  // Under the same prefix, so that one left by a killed run is pruned too.
  consumeError(writeAtomically(pathOf(Key), FilePrefix, [&](int Descriptor) {
    Error Problem = writeAll(Descriptor, headerFor(Value));
    return Problem ? std::move(Problem) : writeAll(Descriptor, Value);
  }));
}

Store::Lock::~Lock() {
  if (Descriptor >= 0)
    close(Descriptor);
}

Store::Lock Store::lock(StringRef Key) const {
  constexpr mode_t Mode = 0666;
  const int Descriptor = isWritable() ? open((pathOf(Key) + ".lock").c_str(),
                                             O_CREAT | O_RDWR | O_CLOEXEC, Mode)
                                      : -1;
  if (Descriptor >= 0)
    std::ignore = sys::fs::lockFile(Descriptor);
  return Lock(Descriptor);
}

void Store::prune() const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MaxBytes;
  if (isWritable())
    pruneCache(Folder, Policy);
}

} // namespace cuda_tidy
