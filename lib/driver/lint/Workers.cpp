#include "driver/lint/Workers.h"

#include "driver/Console.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/thread.h"
#include <csignal>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

/// Clang recurses over expressions, and generated code has very long ones.
constexpr unsigned StackBytes = 1U << 30;

struct Worker {
  size_t Job;
  pid_t Process;
  int Pipe;
  std::string Output;
};

/// A thread's own heap would grow a page at a time, with a system call and a
/// fault each. Untouched, this one costs only addresses.
void reserveHeap() {
#ifdef __GLIBC__
  constexpr int Reserve = 1 << 30, LargestBlock = 16 << 20;
  if (rlimit Limit;
      getrlimit(RLIMIT_AS, &Limit) != 0 || Limit.rlim_cur != RLIM_INFINITY)
    return;
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  mallopt(M_TRIM_THRESHOLD, -1);
  char *Start = static_cast<char *>(sbrk(0));
  mallopt(M_TOP_PAD, Reserve);
  void *volatile Block = malloc(LargestBlock / 2);
  free(Block);
  mallopt(M_TOP_PAD, LargestBlock);
  madvise(Start, static_cast<char *>(sbrk(0)) - Start, MADV_HUGEPAGE);
#endif
}

[[noreturn]] void serve(function_ref<std::string()> Work, int Pipe,
                        unsigned Seconds) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  alarm(Seconds);
  reserveHeap();
  std::string Result;
  llvm::thread(std::optional(StackBytes), [&] { Result = Work(); }).join();
  raw_fd_ostream(Pipe, /*shouldClose=*/true) << Result;
  _exit(0);
}

Expected<Worker> start(size_t Job, function_ref<std::string(size_t)> Work,
                       unsigned Seconds) {
  int Ends[2];
  if (pipe(Ends) != 0)
    return createStringError("cannot start a worker: " + sys::StrError());
  pid_t Process = fork();
  if (Process == 0)
    serve([&] { return Work(Job); }, Ends[1], Seconds);
  std::string Problem = Process < 0 ? sys::StrError() : "";
  close(Ends[1]);
  if (Process > 0)
    return Worker{Job, Process, Ends[0]};
  close(Ends[0]);
  return createStringError("cannot start a worker: " + Problem);
}

/// Returns false at the end of the output.
bool readMore(Worker &W) {
  char Chunk[1 << 16];
  ssize_t Size =
      sys::RetryAfterSignal(-1, ::read, W.Pipe, &Chunk[0], sizeof(Chunk));
  W.Output.append(Chunk, std::max<ssize_t>(Size, 0));
  return Size > 0;
}

Expected<std::string> finish(Worker &W, unsigned Seconds) {
  close(W.Pipe);
  int Status = 0;
  sys::RetryAfterSignal(-1, ::waitpid, W.Process, &Status, 0);
  if (Status == 0)
    return std::move(W.Output);
  if (!WIFSIGNALED(Status))
    return createStringError("the analysis stopped with exit code " +
                             Twine(WEXITSTATUS(Status)));
  if (WTERMSIG(Status) == SIGALRM)
    return createStringError("timed out after " + counted(Seconds, "second") +
                             "; see --timeout");
  if (WTERMSIG(Status) == SIGKILL)
    return createStringError(
        "the analysis was killed, perhaps for want of memory; see -j");
  return createStringError(Twine("the analysis crashed: ") +
                           strsignal(WTERMSIG(Status)));
}

} // namespace

PausedTimeout::PausedTimeout() : SecondsLeft(alarm(0)) {}
PausedTimeout::~PausedTimeout() { alarm(SecondsLeft); }

void runInWorkers(size_t Count, WorkerLimits Limits,
                  function_ref<std::string(size_t)> Work,
                  function_ref<void(size_t, Expected<std::string>)> Done) {
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < Limits.Processes) {
      if (Expected<Worker> Started = start(Next, Work, Limits.Seconds))
        Running.push_back(std::move(*Started));
      else
        Done(Next, Started.takeError());
      ++Next;
      continue;
    }

    std::vector<pollfd> Pipes;
    Pipes.reserve(Running.size());
    for (const Worker &W : Running)
      Pipes.push_back({W.Pipe, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), /*timeout=*/-1);
    for (size_t I = Running.size(); I-- > 0;)
      if (Pipes[I].revents && !readMore(Running[I])) {
        Done(Running[I].Job, finish(Running[I], Limits.Seconds));
        Running.erase(Running.begin() + I);
      }
  }
}

} // namespace cuda_tidy::driver
