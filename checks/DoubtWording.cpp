// What is said of a site that is undecided. Each reason names what to act on.

#include "Wording.h"

namespace cuda_tidy {

std::string describe(const rules::Doubt &Why) {
  using enum rules::Doubt::Kind;
  // clang-format off
  static const std::map<rules::Doubt::Kind, llvm::StringRef> Reasons{
      {CallMayCheck, "'{0}()' is not followed here, and may check {1}"},
      {TestMayCheck, "the test on line {0} is not understood, and may check {1}"},
      {NoBody, "'{0}()' has no body here"},
      {NoContract, "'{0}()' has no contract"},
      {UnknownValue, "{0} is not tracked through a loop, memory or a conversion"},
      {UnknownLimit, "a test that may limit {0} depends on {1}, which is not tracked"},
      {TestedTooLate, "it is tested only after it may have wrapped"},
      {UnknownLayout, "the layout of {0} is set out of sight"},
      {UnknownDescriptor, "a descriptor that '{0}()' takes is set up out of sight"},
      {CallersDecide, "it depends on {1}, and not all calls of {0} are in sight"},
      {NotInstantiated, "nothing here instantiates {0}"},
      {Budget, "the step budget ran out in {0}"},
      {HostUse, "the pointer reaches no launch, copy or call that is judged"},
      {ProverLimit, "the prover found neither a proof nor failing values"}};
  // clang-format on
  return fix::fill(Reasons.at(Why.Is), Why.Details);
}

} // namespace cuda_tidy
