// Answers a call from an earlier one that asked the same question.

#ifndef CUDA_TIDY_INTERP_REUSE_H
#define CUDA_TIDY_INTERP_REUSE_H

#include "domain/PathCondition.h"
#include "interp/Models.h"
#include <map>

namespace cuda_tidy::interp {

class Machine;

/// The results of constexpr functions, by their constant arguments. Template
/// code asks the same table of tile sizes thousands of times.
using ConstantCalls =
    std::map<std::pair<const ir::Function *, llvm::SmallVector<Integer, 4>>,
             Integer>;

/// A call that gave nothing, and depended only on its numbers and its path. To
/// run it again would record the same again.
struct ReusableCall {
  llvm::SmallVector<Term, 4> Arguments;
  unsigned Depth;
  PathCondition Before, After;
  /// What it stored outside of its own variables.
  llvm::SmallVector<const Object *, 2> Changed;
};

/// Those of one trace.
using ReusedCalls =
    llvm::DenseMap<const ir::Function *, std::vector<ReusableCall>>;

/// Follows a call, unless its outcome is known.
const Value *followOrReuse(Machine &Running, const Call &Use);

} // namespace cuda_tidy::interp

#endif
