// A fix, as edits and as the data that the checks put into words.

#ifndef CUDA_TIDY_FIX_FIX_H
#define CUDA_TIDY_FIX_FIX_H

#include "fix/Patch.h"

namespace cuda_tidy::fix {

enum class FixKind {
  PassArguments,
  PassStoredRows,
  PassPitchInElements,
  PassObjectsPitch,
  PassSiblingsLeadingDim,
  WalkByRows,
  StepByOwnSize,
  QueryWorkspace,
  MendContract,
  PassUnitIncrement,
  PassRowOrder,
  PassPackedStride,
  PassZeroStride,
  StoreArgument,
  SwapOperands,
  FitOperands,
  GrowAllocation,
  CheckShape,
  CheckArgument,
  CheckLayouts,
  Retype,
  Widen,
  GuardRange,
  WidenAndGuard,
  CoverAll,
  LowerThreshold,
  CopyDense,
  UseCopy,
  AllocateDense,
  CheckDense,
  CheckSameLayout,
  CheckStrides,
  CheckRank,
  ViewAsRows,
  MatchStrides,
  PassOwnStrides,
  KeepCopy,
  KeepResult,
  CopyBack,
  CopyBackToOriginal,
  DropCopy,
  PassPitch,
  CopyByRows,
  StepByPitch,
  AllocateUnpadded,
  Prove,
  InOtherFile,
  MendWrapper,
};

struct NewArgument {
  std::string Parameter;
  std::string Text;
};

struct Fix {
  FixKind Kind = FixKind::Widen;
  /// The argument, tensor or type that it is about, if its kind has one.
  std::string Subject;
  /// Empty or invalid where the fix can only be said in words.
  Patch Edits;
  /// Shown to keep the result of every input that worked before.
  bool Harmless = false;
  /// For PassArguments.
  std::vector<NewArgument> Arguments;
};

inline Fix passArgument(NewArgument New, Patch Edits) {
  return {.Kind = FixKind::PassArguments,
          .Edits = std::move(Edits),
          .Arguments = {std::move(New)}};
}

/// Replaces "{0}", "{1}" and so on in a piece of code. The words are not
/// searched again.
std::string fill(llvm::StringRef Pattern, llvm::ArrayRef<std::string> Words);

} // namespace cuda_tidy::fix

#endif
