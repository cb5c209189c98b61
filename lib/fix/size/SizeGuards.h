// Chooses the range checks for sizes that cannot be widened, and as few as will
// do.

#ifndef CUDA_TIDY_FIX_SIZE_SIZEGUARDS_H
#define CUDA_TIDY_FIX_SIZE_SIZEGUARDS_H

#include "fix/size/Launches.h"
#include "fix/size/Widening.h"
#include <unordered_map>

namespace cuda_tidy::fix {

class SizeGuards {
public:
  explicit SizeGuards(const SizeIndex &Index) : Ctx(Index.Ctx), Index(Index) {}

  /// None if it cannot be guarded.
  std::vector<RangeCheck> checksFor(const WrittenProduct &Product);
  /// Whether a value may be meant to wrap, or is capped before it matters.
  bool wouldRefuseWorkingInput(const clang::Expr &Value) const;
  /// Whether every run that gets to the later check has passed the earlier one.
  /// If memory changes between them, the warning stays and gets its own check.
  bool covers(const RangeCheck &Earlier, const RangeCheck &Later);
  /// Writes the checks, but for those that another one covers.
  Patch guardAll(std::vector<RangeCheck> Checks);

private:
  /// For a check that can be written.
  const Anchor &anchorOf(const RangeCheck &Check);
  std::vector<RangeCheck> &offeredAround(const RangeCheck &Check);
  bool canMoveUp(const RangeCheck &Later, const RangeCheck &To);

  const FixContext &Ctx;
  const SizeIndex &Index;
  std::optional<Launches> AtLaunches;
  std::unordered_map<const clang::Expr *, Anchor> Anchors;
  /// The checks of earlier findings, which later ones may share.
  /// They go by where the body of their function begins.
  std::map<clang::SourceLocation, std::vector<RangeCheck>> Offered;
};

} // namespace cuda_tidy::fix

#endif
