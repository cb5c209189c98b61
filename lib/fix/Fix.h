// A fix, as edits and as the data that the checks put into words.

#ifndef CUDA_TIDY_FIX_FIX_H
#define CUDA_TIDY_FIX_FIX_H

#include "fix/Patch.h"

namespace cuda_tidy::fix {

enum class FixKind {
  ReplaceArgument,
  StoreArgument,
  SwapOperands,
  FlipFlags,
  CorrectSizes,
  GrowAllocation,
  CheckShape,
  CheckArgument,
  Retype,
  Widen,
  GuardRange,
  WidenAndGuard,
  CopyDense,
  UseCopy,
  AllocateDense,
  CheckDense,
  CheckSameLayout,
  CheckStrides,
  MatchStrides,
  PassOwnStrides,
  KeepCopy,
  KeepResult,
  CopyBack,
  DropCopy,
  PassPitch,
  AllocateUnpadded,
  Prove,
};

struct Fix {
  FixKind Kind = FixKind::Widen;
  std::vector<std::string> Details;
  /// Empty or invalid where the fix can only be said in words.
  Patch Edits;
  /// Shown to keep the result of every input that worked before.
  bool Harmless = false;
};

/// Replaces "{0}", "{1}" and so on. The words are not searched again.
std::string fill(llvm::StringRef Pattern, llvm::ArrayRef<std::string> Words);

} // namespace cuda_tidy::fix

#endif
