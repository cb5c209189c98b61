// Whether the callers of a function excuse a site that fails in it, or prove
// one that is open there. All families ask in the same way.

#ifndef CUDA_TIDY_RULES_CALLERPOLICY_H
#define CUDA_TIDY_RULES_CALLERPOLICY_H

#include "analysis/Analysis.h"
#include "rules/Doubt.h"

namespace cuda_tidy::rules {

/// How one site fares in one trace.
enum class Outcome { NotReached, Safe, DependsOnUnknown, Fails };

/// For a trace that comes to a site twice.
Outcome worse(Outcome Left, Outcome Right);

/// What it takes for callers to excuse a site.
struct CallerPolicy {
  /// A caller whose arguments are unknown excuses it. Otherwise it is warned
  /// about, unless all callers of that caller make it safe.
  bool UnknownArgumentsExcuse = false;
  /// A function that other files can call is excused only by callers here that
  /// prove the site, and not by ones that happen to pass small constants.
  bool OtherFilesCount = false;
  /// A caller may show more than the first that fails, so all are imported.
  bool WantsAllCallers = false;
  /// Each direct caller has to come to the site and be safe there.
  bool NeedsProofInEachCaller = false;
};

/// For a site that fails in the trace of a function: null if the traces of all
/// callers excuse it or might, else the outermost function in whose trace it is
/// seen to fail on a way into the program.
const ir::Function *outermostFailingCaller(
    analysis::Analysis &Traces, const ir::Node &Site,
    const ir::Function &Failing, CallerPolicy Policy,
    llvm::function_ref<Outcome(const ir::Function &)> OutcomeIn);

/// Asks for the bodies, in other files, that a function's trace gave its sizes
/// to. They may check or change them.
void askForCallees(analysis::Analysis &Traces, const ir::Function &Caller);

/// Whether a function has callers, and no code out of sight can call it too.
bool areAllCallersInSight(analysis::Analysis &Traces,
                          const ir::Function &Function);

/// The first doubt about a site that is left in the traces of some functions.
/// One is lifted if all callers are in sight, and none of them is left with a
/// doubt. DoubtIn gives nothing for a trace that does not come to the site.
std::optional<Doubt> doubtDespiteCallers(
    analysis::Analysis &Traces, const ir::Node &Site,
    llvm::ArrayRef<const ir::Function *> Functions,
    llvm::function_ref<bool(const ir::Function &)> ComesToSite,
    llvm::function_ref<std::optional<Doubt>(const ir::Function &)> DoubtIn);

} // namespace cuda_tidy::rules

#endif
