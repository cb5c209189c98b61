// What is said of a site that is undecided. Each reason names what to act on.

#include "Wording.h"
#include "llvm/Support/Path.h"

namespace cuda_tidy {

static std::string quoteValue(const std::string &Name) {
  return Name.empty() ? "a value" : "'" + Name + "'";
}

static std::string quoteFunction(const ir::Function &Named) {
  return Named.isLambda() ? "a lambda" : "'" + Named.Name.str() + "'";
}

std::string describe(const rules::Doubt &Why) {
  using enum rules::Doubt::Kind;
  // clang-format off
  static const std::map<rules::Doubt::Kind, llvm::StringRef> Reasons{
      {CallMayCheck, "'{callee}()' is not followed here, and may check {value}"},
      {TestMayCheck, "{test} is not understood, and may check {value}"},
      {NoBody, "'{callee}()' has no body here"},
      {NoContract, "'{callee}()' has no contract"},
      {UnknownValue, "{value} is not tracked through a loop, memory or a conversion"},
      {UnknownLimit, "a test that may limit {value} depends on {limit}, which is not tracked"},
      {TestedTooLate, "it is tested only after it may have wrapped"},
      {UnknownLayout, "the layout of {value} is set out of sight"},
      {UnknownDescriptor, "a descriptor that '{callee}()' takes is set up out of sight"},
      {CallersDecide, "it depends on {value}, and not all calls of {function} are in sight"},
      {CallerUnreadable, "'{file}' may call {function}, and does not parse"},
      {CallerAmbiguous, "'{file}' may call {function}, or another function of that name"},
      {TooManyCallers, "the callers of {function} lie in too many files"},
      {NotInstantiated, "nothing here instantiates {function}"},
      {Budget, "the step budget ran out in {function}"},
      {HostUse, "the pointer reaches no launch, copy or call that is judged"},
      {ProverLimit, "the prover found neither a proof nor failing values"}};
  // clang-format on
  return fillIn(
      Reasons.at(Why.Is),
      {{"function", Why.Function ? quoteFunction(*Why.Function) : ""},
       {"callee", Why.Callee},
       {"value", quoteValue(Why.Value)},
       {"limit", quoteValue(Why.Limit)},
       {"file", llvm::sys::path::filename(Why.File).str()},
       {"test", Why.Line ? "the test on line " + std::to_string(Why.Line)
                         : "a test in another file"}});
}

} // namespace cuda_tidy
