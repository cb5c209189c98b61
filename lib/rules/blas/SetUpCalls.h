// Judges a function's BLAS calls again, on an object that its class has set up.
// That shows the buffers behind its members.

#ifndef CUDA_TIDY_RULES_BLAS_SETUPCALLS_H
#define CUDA_TIDY_RULES_BLAS_SETUPCALLS_H

#include "rules/blas/CallModel.h"
#include "rules/objects/SetUps.h"

namespace cuda_tidy::rules {

struct FailingCall {
  CallSite Site;
  std::vector<Finding> Found;
};

/// The calls that fail, whichever function has sized the buffers last.
std::vector<FailingCall> judgeAfterSetUp(RuleContext &Ctx, SetUps &Planner,
                                         const FunctionTrace &Plain);

bool restsOnLayout(const Finding &Found);

/// Whether a finding that rests on a learnt layout goes away once the objects
/// are built as their classes build them. A member may always be packed, and a
/// constructor may tie the pitch to the width.
bool isExcusedBySetUp(SetUps &Planner, const CallModel &Model,
                      llvm::ArrayRef<Finding> Found);

} // namespace cuda_tidy::rules

#endif
