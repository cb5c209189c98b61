// What a parse learnt from the file system, so that a later run can tell
// whether it would learn the same.

#ifndef CUDA_TIDY_DISK_INPUTS_H
#define CUDA_TIDY_DISK_INPUTS_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <array>
#include <map>

namespace cuda_tidy {

/// Absence matters too: a new header can hide one further down the path.
enum class Aspect : uint8_t { Presence, Content, Listing };

struct Input {
  std::string Path;
  Aspect Seen = Aspect::Presence;
  uint64_t State = 0;

  static auto fields(auto &I) { return std::tie(I.Path, I.Seen, I.State); }
};

uint64_t digestOf(llvm::StringRef Bytes);

/// Compares inputs with the disk, and looks at each path only once.
class InputChecker {
public:
  explicit InputChecker(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk)
      : Disk(std::move(Disk)) {}

  bool areCurrent(llvm::ArrayRef<Input> Inputs);
  uint64_t stateOf(llvm::StringRef Path, Aspect Seen);

private:
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;
  std::array<llvm::StringMap<uint64_t>, 3> States;
};

/// A file system, with a note of all that is asked of it.
class InputRecorder : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  /// The first state wins, so a file that changes under the parser is stale.
  void record(const Input &Observed);
  std::vector<Input> inputs() const;
  /// The digest of the file, as it was read under any path with its name.
  uint64_t digestWhenRead(llvm::StringRef Path) const;

  bool exists(const llvm::Twine &Path) override;
  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;
  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Folder,
                                          std::error_code &Code) override;

private:
  std::map<std::pair<std::string, Aspect>, uint64_t> States;
};

} // namespace cuda_tidy

#endif
