#include "driver/rewrite/Drafts.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

class DraftFile : public vfs::File {
public:
  DraftFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  std::error_code close() override { return {}; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    return MemoryBuffer::getMemBufferCopy(Text, Name);
  }

private:
  vfs::Status Status;
  StringRef Text;
};

class DraftFileSystem : public vfs::ProxyFileSystem {
public:
  explicit DraftFileSystem(const std::map<std::string, std::string> &NewTexts)
      : ProxyFileSystem(vfs::getRealFileSystem()) {
    for (const auto &[Path, Text] : NewTexts)
      if (ErrorOr<vfs::Status> Real = ProxyFileSystem::status(Path))
        Drafts[Real->getUniqueID()] = Text;
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    ErrorOr<vfs::Status> Real = ProxyFileSystem::status(Path);
    if (const std::string *Text = draftOf(Real))
      return vfs::Status::copyWithNewSize(*Real, Text->size());
    return Real;
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    ErrorOr<vfs::Status> Status = status(Path);
    if (const std::string *Text = draftOf(Status))
      return std::make_unique<DraftFile>(*Status, *Text);
    return ProxyFileSystem::openFileForRead(Path);
  }

private:
  const std::string *draftOf(const ErrorOr<vfs::Status> &Status) const {
    auto It = Status ? Drafts.find(Status->getUniqueID()) : Drafts.end();
    return It == Drafts.end() ? nullptr : &It->second;
  }

  std::map<sys::fs::UniqueID, std::string> Drafts;
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
diskWithDrafts(const std::map<std::string, std::string> &NewTexts) {
  return makeIntrusiveRefCnt<DraftFileSystem>(NewTexts);
}

} // namespace cuda_tidy::driver
