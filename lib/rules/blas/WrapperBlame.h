// Tells a wrong wrapper from wrong callers. If all callers of a wrapper fail in
// the same way, the wrapper gets one warning for them.

#ifndef CUDA_TIDY_RULES_BLAS_WRAPPERBLAME_H
#define CUDA_TIDY_RULES_BLAS_WRAPPERBLAME_H

#include "rules/blas/CallModel.h"
#include <map>
#include <set>

namespace cuda_tidy::rules {

class WrapperBlame {
public:
  explicit WrapperBlame(RuleContext &Ctx) : Ctx(Ctx) {}

  /// For a call without findings, which may show that its wrappers are right.
  void addRight(const CallModel &Model);
  void addWrong(const BlasCall &Call, std::vector<Finding> Found);
  void report();

private:
  /// A BLAS call, and then the calls that lead to it from a wrapper.
  using Way = llvm::SmallVector<const ir::Node *, 2>;
  using Symptoms = std::vector<std::pair<Problem, const kb::Operand *>>;
  struct Failure {
    const BlasCall *Call;
    std::vector<Finding> Found;
    /// The caller whose arguments are blamed; null if it is no such mistake.
    const Frame *Blamed;
  };
  struct Wrapper {
    const ir::Function *Function = nullptr;
    std::vector<Failure *> Failures;
    bool IsAtFault = false, IsReported = false;
  };

  static void
  forEachWrapper(const BlasCall &Call, const Frame *Outside,
                 llvm::function_ref<void(const Way &, const Frame &)> Visit);
  bool isAtFault(const Way &Through, const Wrapper &Suspect) const;
  void blame(const Way &Through, Wrapper &Wrong);

  RuleContext &Ctx;
  std::vector<Failure> Failures;
  std::set<Way> Right;
};

} // namespace cuda_tidy::rules

#endif
