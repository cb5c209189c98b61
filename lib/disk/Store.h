// The cache on disk: checksummed entries under XDG_CACHE_HOME.
//
// Nothing here fails. An entry that is damaged or cannot be written is absent.

#ifndef CUDA_TIDY_DISK_STORE_H
#define CUDA_TIDY_DISK_STORE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include <optional>

namespace cuda_tidy {

class Store {
public:
  /// Stays readable if another run removes or replaces it.
  struct Entry {
    std::unique_ptr<llvm::MemoryBuffer> File;
    llvm::StringRef Value;
  };

  /// Held until it is destroyed, or its process ends.
  class Lock {
  public:
    explicit Lock(int Descriptor = -1) : Descriptor(Descriptor) {}
    ~Lock();
    Lock(const Lock &) = delete;

  private:
    int Descriptor;
  };

  Store(std::string Folder, uint64_t MaxBytes)
      : Folder(std::move(Folder)), MaxBytes(MaxBytes) {}
  /// The user's cache. Fails only if CUDA_TIDY_CACHE_MB is not a number.
  static llvm::Expected<Store> forUser();

  const std::string &folder() const { return Folder; }
  uint64_t maxBytes() const { return MaxBytes; }
  /// Creates the folder if it must.
  bool isWritable() const;

  /// A key may be of any length.
  std::optional<Entry> read(llvm::StringRef Key) const;
  void write(llvm::StringRef Key, llvm::StringRef Value) const;
  /// Waits until no other process holds the lock of that key.
  Lock lock(llvm::StringRef Key) const;
  /// Drops the entries that were used longest ago, until the rest fit.
  void prune() const;

private:
  std::string pathOf(llvm::StringRef Key) const;

  std::string Folder;
  uint64_t MaxBytes;
};

} // namespace cuda_tidy

#endif
