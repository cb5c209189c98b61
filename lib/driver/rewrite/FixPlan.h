// Gathers the fixes of many findings into the new text of each file.

#ifndef CUDA_TIDY_DRIVER_REWRITE_FIXPLAN_H
#define CUDA_TIDY_DRIVER_REWRITE_FIXPLAN_H

#include "driver/Finding.h"
#include "driver/SourceText.h"
#include <map>
#include <set>

namespace cuda_tidy::driver {

struct FixPlan {
  std::map<std::string, std::string> NewTexts;
  /// Files that are no longer what was analysed. No fix that needs one is made.
  std::set<std::string> ChangedFiles;
  std::vector<const Finding *> Fixed;
};

/// A fix is taken whole, or left if it overlaps an earlier one. An edit that
/// several share, such as an #include, is made once.
FixPlan
planFixes(llvm::ArrayRef<Finding> Findings, bool FromNotes,
          llvm::function_ref<llvm::StringRef(llvm::StringRef File)> TextOf);

/// The edits must not overlap.
std::string applyEdits(std::vector<Edit> Edits, const SourceText &File);

/// The edit's text, with the line ends of its file.
std::string textOf(const Edit &E, const SourceText &File);

} // namespace cuda_tidy::driver

#endif
