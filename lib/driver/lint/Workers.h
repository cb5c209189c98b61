// Runs jobs in forked processes, so that a crash or a hang costs only one.

#ifndef CUDA_TIDY_DRIVER_LINT_WORKERS_H
#define CUDA_TIDY_DRIVER_LINT_WORKERS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace cuda_tidy::driver {

struct WorkerLimits {
  unsigned Processes = 1;
  /// For each job; 0 for no limit.
  unsigned Seconds = 0;
};

/// While one lives, the time of the job that made it stands still.
class PausedTimeout {
public:
  PausedTimeout();
  ~PausedTimeout();
  PausedTimeout(const PausedTimeout &) = delete;

private:
  unsigned SecondsLeft;
};

/// Runs Work(0) to Work(Count - 1), each in a process of its own. Done gets, in
/// this process, what each returned or why it did not.
void runInWorkers(
    size_t Count, WorkerLimits Limits,
    llvm::function_ref<std::string(size_t)> Work,
    llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done);

} // namespace cuda_tidy::driver

#endif
