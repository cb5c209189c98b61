// Turns patches into fix-it hints, so that no two warnings make the same edit.

#ifndef CUDA_TIDY_CHECKS_OFFEREDEDITS_H
#define CUDA_TIDY_CHECKS_OFFEREDEDITS_H

#include "fix/Patch.h"
#include "clang/Basic/Diagnostic.h"
#include <map>

namespace cuda_tidy {

/// clang-tidy drops both of two fixes that overlap, and makes an insertion
/// twice, so an edit goes with the first fix that needs it.
class OfferedEdits {
public:
  /// Clears Harmless if an edit that the patch needs went with a fix on a note.
  std::vector<clang::FixItHint> offer(const fix::Patch &Edits, bool &Harmless);

private:
  bool clashes(const fix::Edit &New) const;

  std::multimap<clang::SourceLocation, fix::Edit> ByBegin;
  /// Whether each sits on a warning.
  std::map<
      std::tuple<clang::SourceLocation, clang::SourceLocation, std::string>,
      bool>
      Offered;
};

} // namespace cuda_tidy

#endif
