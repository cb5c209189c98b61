// Finds the strides that go with a tensor's pointer to where it is used.

#ifndef CUDA_TIDY_RULES_VIEW_PASSEDSTRIDES_H
#define CUDA_TIDY_RULES_VIEW_PASSEDSTRIDES_H

#include "rules/RuleContext.h"

namespace cuda_tidy::rules {

/// The strides among a use's arguments, as the integers that read them.
llvm::SmallVector<const Int *> stridesPassed(const MemoryUse &Use);

/// What a use is told about layouts, by its arguments or by earlier calls.
struct PassedStrides {
  static PassedStrides to(const UsedTensor &Used);

  /// Those of a known dimension, of any tensor.
  llvm::SmallVector<const Int *> Strides;
  /// One of the used tensor's own strides is passed.
  bool HasOwnStride = false;
  /// The use gets all of its strides, or a flag that tells its layout.
  bool TellWholeLayout = false;
  /// It gets those of a view that gives the same memory another shape.
  bool DescribeReshaped = false;
};

} // namespace cuda_tidy::rules

#endif
