#include "driver/lint/FileVisits.h"

#include "disk/Paths.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace cuda_tidy::driver {

namespace {

class VisitWatcher : public clang::PPCallbacks {
public:
  VisitWatcher(const clang::SourceManager &Sources,
               std::vector<FileVisit> &Visits)
      : Sources(Sources), Visits(Visits) {}

  void FileChanged(clang::SourceLocation Start, FileChangeReason Reason,
                   clang::SrcMgr::CharacteristicKind Kind,
                   clang::FileID) override {
    const clang::FileID File = Sources.getFileID(Start);
    if (const auto Entry = Sources.getFileEntryRefForID(File);
        Entry && Reason == EnterFile && !clang::SrcMgr::isSystem(Kind)) {
      Positions[File] = Visits.size();
      Visits.push_back({realPath(Entry->getName())});
    }
  }

  void SourceRangeSkipped(clang::SourceRange Range,
                          clang::SourceLocation LastDirective) override {
    const auto [File, Begin] = Sources.getDecomposedLoc(Range.getBegin());
    if (const auto Found = Positions.find(File); Found != Positions.end())
      Visits[Found->second].Inactive.push_back(
          {Begin, Sources.getFileOffset(LastDirective)});
  }

private:
  const clang::SourceManager &Sources;
  std::vector<FileVisit> &Visits;
  DenseMap<clang::FileID, size_t> Positions;
};

} // namespace

std::unique_ptr<clang::PPCallbacks>
watchFileVisits(const clang::SourceManager &Sources,
                std::vector<FileVisit> &Into) {
  return std::make_unique<VisitWatcher>(Sources, Into);
}

} // namespace cuda_tidy::driver
