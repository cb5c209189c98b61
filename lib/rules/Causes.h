// Gathers findings that have one cause, so that they make one warning.

#ifndef CUDA_TIDY_RULES_CAUSES_H
#define CUDA_TIDY_RULES_CAUSES_H

#include "rules/Finding.h"

namespace cuda_tidy::rules {

struct Cause {
  /// In order of place. The first is the warning, and the others its notes.
  std::vector<const Finding *> Findings;
  /// The edits of those that have any.
  fix::Patch Edits;
  bool Safe = false;
};

/// Findings are gathered if common sources link them, they lie in one file, and
/// their fixes are equally safe and can be made together.
std::vector<Cause> gatherCauses(std::vector<const Finding *> Findings,
                                const clang::SourceManager &Files);

} // namespace cuda_tidy::rules

#endif
