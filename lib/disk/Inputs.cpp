#include "disk/Inputs.h"

#include "disk/Paths.h"
#include "disk/Serialization.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cuda_tidy {
namespace {

constexpr uint64_t Absent = 0;

uint64_t presenceOf(const ErrorOr<vfs::Status> &Status) {
  return Status ? 1 + static_cast<uint64_t>(Status->getType()) : Absent;
}

uint64_t contentOf(const ErrorOr<std::unique_ptr<MemoryBuffer>> &Buffer) {
  return Buffer ? digestOf((*Buffer)->getBuffer()) : Absent;
}

uint64_t observe(vfs::FileSystem &Disk, StringRef Path, Aspect Seen) {
  switch (Seen) {
  case Aspect::Presence:
    return presenceOf(Disk.status(Path));
  case Aspect::Content:
    return contentOf(Disk.getBufferForFile(Path, /*FileSize=*/-1,
                                           /*RequiresNullTerminator=*/false));
  case Aspect::Listing:
    return digestOf(serialize(entriesOf(Path)));
  }
  return Absent;
}

/// Clang opens many files that it never reads.
class RecordedFile : public vfs::File {
public:
  RecordedFile(std::unique_ptr<vfs::File> Real, std::string Path,
               InputRecorder &Recorder)
      : Real(std::move(Real)), Path(std::move(Path)), Recorder(Recorder) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>>
  getBuffer(const Twine &Name, int64_t Size, bool EndsInNul, bool) override {
    // A copy: a mapped file could change after its digest was taken.
    auto Buffer = Real->getBuffer(Name, Size, EndsInNul, /*IsVolatile=*/true);
    Recorder.record({Path, Aspect::Content, contentOf(Buffer)});
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Real;
  std::string Path;
  InputRecorder &Recorder;
};

} // namespace

uint64_t digestOf(StringRef Bytes) { return xxh3_64bits(Bytes); }

uint64_t InputChecker::stateOf(StringRef Path, Aspect Seen) {
  auto [It, IsNew] = States[static_cast<size_t>(Seen)].try_emplace(Path);
  if (IsNew)
    It->second = observe(*Disk, Path, Seen);
  return It->second;
}

bool InputChecker::areCurrent(ArrayRef<Input> Inputs) {
  return all_of(Inputs, [&](const Input &I) {
    return stateOf(I.Path, I.Seen) == I.State;
  });
}

void InputRecorder::record(const Input &Observed) {
  States.try_emplace({Observed.Path, Observed.Seen}, Observed.State);
}

std::vector<Input> InputRecorder::inputs() const {
  std::vector<Input> Inputs;
  for (const auto &[Key, State] : States) {
    const auto &[Path, Seen] = Key;
    if (Seen != Aspect::Presence || !States.contains({Path, Aspect::Content}))
      Inputs.push_back({Path, Seen, State});
  }
  return Inputs;
}

uint64_t InputRecorder::digestWhenRead(StringRef Path) const {
  for (const auto &[Key, State] : States)
    if (Key.second == Aspect::Content &&
        sys::path::filename(Key.first) == sys::path::filename(Path) &&
        realPath(Key.first) == realPath(Path))
      return State;
  return Absent;
}

bool InputRecorder::exists(const Twine &Path) { return bool(status(Path)); }

ErrorOr<vfs::Status> InputRecorder::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  record({Path.str(), Aspect::Presence, presenceOf(Status)});
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
InputRecorder::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  if (!File) {
    record({Path.str(), Aspect::Content, Absent});
    return File;
  }
  record({Path.str(), Aspect::Presence, presenceOf((*File)->status())});
  return std::make_unique<RecordedFile>(std::move(*File), Path.str(), *this);
}

vfs::directory_iterator InputRecorder::dir_begin(const Twine &Folder,
                                                 std::error_code &Code) {
  record({Folder.str(), Aspect::Listing,
          observe(getUnderlyingFS(), Folder.str(), Aspect::Listing)});
  return ProxyFileSystem::dir_begin(Folder, Code);
}

} // namespace cuda_tidy
