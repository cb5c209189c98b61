// Finds the tests of sizes after which a callee refuses to go on. They are
// duties of its callers.

#ifndef CUDA_TIDY_INTERP_DEMANDS_H
#define CUDA_TIDY_INTERP_DEMANDS_H

#include "interp/Machine.h"

namespace cuda_tidy::interp {

/// Goes on only where a condition holds, as after an assert.
void demand(Machine &Running, const Node &Test, Condition Holds);

/// Make one before a test splits the state, and run each side through it.
class BranchWatch {
public:
  BranchWatch(Machine &Running, const Node *Test, Condition Holds)
      : Running(Running), Test(Test), Holds(Holds),
        Before(Running.Record.point(Test)),
        Earlier(Running.Trace.Demands.size()) {}

  void run(bool Side, llvm::function_ref<void()> Branch);

private:
  Machine &Running;
  const Node *Test;
  Condition Holds;
  /// The side that refuses may come second, after the work that the test
  /// guards.
  ProgramPoint Before;
  size_t Earlier;
};

} // namespace cuda_tidy::interp

#endif
