// One signed widening and one unsigned, each for the values that it suits.

#ifndef CUDA_TIDY_FIX_SIZE_PLANS_H
#define CUDA_TIDY_FIX_SIZE_PLANS_H

#include "fix/size/RangeCheck.h"
#include "fix/size/Widening.h"

namespace cuda_tidy::fix {

class Plans {
public:
  using Products = llvm::SmallVector<const WrittenProduct *>;

  Plans(const SizeIndex &Index, const FlaggedProducts &Flagged)
      : Index(&Index),
        Both{Widening(Index, false, Flagged), Widening(Index, true, Flagged)},
        Results{{{Trust::Harmless, Index.Ctx.patch()},
                 {Trust::Harmless, Index.Ctx.patch()}}} {}

  /// Adds a step to the plan that can be trusted most afterwards. False if
  /// neither can take it.
  bool add(bool PreferSigned, Trust AtWorst,
           llvm::function_ref<void(Widening &)> Step);
  /// Gives the products that neither plan can take.
  Products widenEach(llvm::ArrayRef<const WrittenProduct *> Some,
                     Trust AtWorst);

  bool isHarmless() const {
    return Results[0].first == Trust::Harmless &&
           Results[1].first == Trust::Harmless;
  }
  Patch edits() const {
    return Patch(Results[0].second).add(Results[1].second);
  }

private:
  using Result = std::pair<Trust, Patch>;

  bool prefersSigned(const WrittenProduct &Product) const;
  bool widenTogether(llvm::ArrayRef<const WrittenProduct *> Some);

  const SizeIndex *Index;
  // The unsigned one comes first.
  std::array<Widening, 2> Both;
  std::array<Result, 2> Results;
};

} // namespace cuda_tidy::fix

#endif
