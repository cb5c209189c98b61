// Chooses between widening a size and guarding it.

#ifndef CUDA_TIDY_FIX_SIZE_SIZEFIXES_H
#define CUDA_TIDY_FIX_SIZE_SIZEFIXES_H

#include "fix/size/RangeCheck.h"
#include "fix/size/Widening.h"

namespace cuda_tidy::fix {

class SizeFixes {
public:
  SizeFixes(const FixContext &Ctx, const Occurrences &Text)
      : Ctx(Ctx), Index(Ctx, Text) {}

  Fix fixFor(const rules::ProductsOverflow &Found);
  Fix fixFor(const rules::ValueCut &Found);

private:
  std::vector<RangeCheck>
  checksFor(const rules::OverflowingProduct &Product) const;
  bool wouldRefuseWorkingInput(const clang::Expr &Value) const;
  bool covers(const RangeCheck &Earlier, const RangeCheck &Later) const;
  bool canMoveUp(const RangeCheck &Later, const RangeCheck &To) const;
  Patch guardAll(std::vector<RangeCheck> Checks);

  const FixContext &Ctx;
  const SizeIndex Index;
  /// The checks of earlier findings, which later ones may share.
  std::vector<RangeCheck> Offered;
};

} // namespace cuda_tidy::fix

#endif
