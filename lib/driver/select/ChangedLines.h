// The lines of the work tree that differ from a git revision.

#ifndef CUDA_TIDY_DRIVER_SELECT_CHANGEDLINES_H
#define CUDA_TIDY_DRIVER_SELECT_CHANGEDLINES_H

#include "driver/Finding.h"
#include "driver/LineDiff.h"
#include "driver/SourceText.h"

namespace cuda_tidy::driver {

class ChangedLines {
public:
  /// Since the commit at which HEAD parted from Revision.
  static llvm::Expected<ChangedLines> since(llvm::StringRef Revision,
                                            llvm::StringRef Folder);

  /// Whether the warning or one of its notes lies on a changed line.
  bool touch(const Finding &F, SourceTexts &Texts);
  /// One for each file that counted as new for want of its old text.
  llvm::ArrayRef<std::string> problems() const { return Problems; }

private:
  bool touch(const Span &Place, SourceTexts &Texts);
  std::vector<Change> changesIn(llvm::StringRef File, llvm::StringRef Text);

  std::string Repository;
  std::string Commit;
  llvm::StringMap<std::string> OldNames;
  llvm::StringMap<std::vector<Change>> Changes;
  std::vector<std::string> Problems;
};

} // namespace cuda_tidy::driver

#endif
