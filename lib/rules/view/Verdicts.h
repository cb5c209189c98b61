// What the view rules find.

#ifndef CUDA_TIDY_RULES_VIEW_VERDICTS_H
#define CUDA_TIDY_RULES_VIEW_VERDICTS_H

#include "analysis/Observations.h"
#include "rules/Problem.h"

namespace cuda_tidy::rules {

using analysis::MemoryUse;

/// One pointer of one use.
struct UsedTensor {
  const analysis::Run *In = nullptr;
  const MemoryUse *Use = nullptr;
  const MemoryUse::Operand *Operand = nullptr;

  const analysis::Buffer &region() const { return *Operand->Address->Region; }
  const analysis::Tensor &tensor() const { return *region().Of; }
};

struct Mismatch {
  Outcome Result = Outcome::Safe;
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
  /// Where it does not fail: whether that is shown, and if not, whether only
  /// the prover is to blame.
  bool IsProven = true, IsBeyondProver = false;
};

/// All the uses of one tensor in one function that need another layout.
struct LayoutMismatch {
  std::vector<UsedTensor> Uses;
  Mismatch First;
  /// The tensors that are allocated like it, and fail with it.
  std::vector<const analysis::Tensor *> Followers;
  /// The new tensors that callers bring to the same place.
  std::vector<UsedTensor> InCallers;
};

struct CopyDiscarded {
  const analysis::Run *In;
  const analysis::Tensor *Copy;
};

struct WritesLost {
  UsedTensor Used;
  const analysis::Tensor *Original;
};

struct CopyDangles {
  UsedTensor Used;
};

struct StridesOfOriginal {
  UsedTensor Used;
  llvm::SmallVector<const analysis::Int *> Strides;
};

struct PitchNotPassed {
  const MemoryUse *Use;
  const MemoryUse::Operand *Operand;
};

} // namespace cuda_tidy::rules

#endif
