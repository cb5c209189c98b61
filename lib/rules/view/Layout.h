// Decides whether a use of a tensor's memory gets every stride that the
// tensor's known layout leaves open.

#ifndef CUDA_TIDY_RULES_VIEW_LAYOUT_H
#define CUDA_TIDY_RULES_VIEW_LAYOUT_H

#include "rules/Judge.h"

namespace cuda_tidy::rules {

using analysis::MemoryUse;

/// One pointer of one use.
struct UsedTensor {
  const Run *In = nullptr;
  const MemoryUse *Use = nullptr;
  const MemoryUse::Operand *Operand = nullptr;

  const analysis::Buffer &region() const { return *Operand->Address->Region; }
  const Tensor &tensor() const { return *region().Of; }
};

struct Mismatch {
  Verdict Result = Verdict::Safe;
  /// The first dimension whose stride is neither passed nor known.
  int64_t Dimension = 0;
  /// Such as "sizes [2, 2], strides [1, 2]".
  std::string Example;
  /// The use does get another of its strides.
  bool SomeStridePassed = false;
  /// If so: the least rank that the code needs, and the strides left open.
  int64_t Rank = 0;
  bool IsRankChecked = false;
  llvm::SmallVector<int64_t, 2> Open;
};

Mismatch judgeLayout(Judge &Court, const UsedTensor &Used);

/// The view that made a tensor lose its density, if any.
const Tensor *breakingView(const Tensor &Subject);
/// The strides that a use is given, as the integers that read them.
llvm::SmallVector<const Int *> stridesPassed(const MemoryUse &Use);
/// Whether the tensor can be strided at a moment.
bool mayBeStrided(Judge &Court, const Run &In, analysis::Path Known,
                  Condition Given, const Tensor &Subject);

} // namespace cuda_tidy::rules

#endif
