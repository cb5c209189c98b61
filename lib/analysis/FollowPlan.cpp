#include "analysis/FollowPlan.h"

using namespace llvm;

namespace cuda_tidy::analysis {

/// What the traces of all plain roots take, if they follow the functions whose
/// inlined size is at most Most.
size_t FollowPlan::plainSteps(size_t Most) const {
  size_t Total = 0;
  for (const ir::Function *Root : Program.roots()) {
    if (!Calls.isPlain(*Root) || !Calls.leadsTo(*Root, Topic::Size))
      continue;
    size_t Steps = 0;
    for (const ir::Function *Callee : Calls.usualCalleesOf(*Root))
      if (InlinedSizes[Callee->Id] <= Most)
        Steps = SaturatingAdd(Steps, InlinedSizes[Callee->Id]);
    Total += std::min<size_t>(Steps, threshold::Steps);
  }
  return Total;
}

FollowPlan::FollowPlan(const project::Program &Program, const CallGraph &Calls,
                       const models::Library &Libraries)
    : Program(Program), Calls(Calls), Libraries(Libraries),
      InlinedSizes(Program.Code.Functions.size()) {
  for (const ir::Function *Each : Calls.calleesFirst()) {
    size_t Size = Calls.sizeOf(*Each);
    for (const ir::Function *Callee : Calls.usualCalleesOf(*Each))
      Size = SaturatingAdd(Size, InlinedSizes[Callee->Id]);
    InlinedSizes[Each->Id] = Size;
  }
  const size_t Allowed = threshold::PlainSteps + threshold::PlainStepsPerNode *
                                                     Program.Code.Nodes.size();
  while (LargestFollowed > threshold::PlainCallSteps &&
         plainSteps(LargestFollowed) > Allowed)
    LargestFollowed = std::min<size_t>(LargestFollowed / 2, threshold::Steps);
}

interp::Priority FollowPlan::priorityOf(const ir::Function &Callee,
                                        bool IsAwaited) const {
  if (Calls.leadsTo(Callee, Topic::Blas) ||
      Libraries.isCheckingName(Callee.Name))
    return interp::Priority::Wrapper;
  // A lambda is a part of the function around it, and has no trace of its own.
  return InlinedSizes[Callee.Id] > LargestFollowed && Calls.isPlain(Callee) &&
                 !Callee.isLambda() && !IsAwaited
             ? interp::Priority::NotFollowed
             : interp::Priority::Ordinary;
}

} // namespace cuda_tidy::analysis
