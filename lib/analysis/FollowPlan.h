// Decides which calls are worth following, so that the steps of all traces
// together grow no faster than the code.

#ifndef CUDA_TIDY_ANALYSIS_FOLLOWPLAN_H
#define CUDA_TIDY_ANALYSIS_FOLLOWPLAN_H

#include "analysis/CallGraph.h"
#include "interp/Machine.h"

namespace cuda_tidy::analysis {

class FollowPlan {
public:
  FollowPlan(const project::Program &Program, const CallGraph &Calls,
             const models::Library &Libraries);

  /// IsAwaited says that a site in it waits for what its callers pass.
  interp::Priority priorityOf(const ir::Function &Callee, bool IsAwaited) const;

private:
  size_t plainSteps(size_t Most) const;

  const project::Program &Program;
  const CallGraph &Calls;
  const models::Library &Libraries;
  /// By Id: the nodes of a function, with those of its callees in place of each
  /// call.
  std::vector<size_t> InlinedSizes;
  /// A plain function is followed if its inlined size is no more.
  size_t LargestFollowed = SIZE_MAX;
};

} // namespace cuda_tidy::analysis

#endif
