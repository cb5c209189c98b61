#include "driver/editor/BackgroundIndex.h"

#include "disk/Paths.h"
#include "driver/Installation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ThreadPool.h"
#include <csignal>
#include <fcntl.h>
#include <mutex>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {

/// Other files change too, as at a checkout. A run that finds nothing changed
/// takes a fraction of a second.
constexpr std::chrono::seconds Lifetime(20);

/// The run ends with the server, even if the editor kills that. LLVM's Execute
/// cannot ask for this.
static void runIndex(const std::string &File, const std::string &BuildPath) {
  const std::string Command =
      pathIn(parentOf(Installation::get().Clangd), "cuda-tidy");
  SmallVector<const char *> Words{Command.c_str(), "index", "-j1",
                                  File.c_str()};
  if (!BuildPath.empty())
    Words.append({"-p", BuildPath.c_str()});
  Words.push_back(nullptr);

  const pid_t Server = getpid(), Run = fork();
  if (Run == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    // The lowest priority would starve it on a busy machine, while other runs
    // wait for its locks.
    constexpr int Niceness = 5;
    setpriority(PRIO_PROCESS, 0, Niceness);
    // The editor talks to the server over those three.
    const int Nothing = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (const int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      dup2(Nothing, Stream);
    if (getppid() == Server)
      execv(Words[0], const_cast<char *const *>(Words.data()));
    _exit(1);
  }
  if (Run > 0)
    sys::RetryAfterSignal(-1, ::waitpid, Run, nullptr, 0);
}

/// By clangd's own --background-index.
static bool isWanted() {
  return *static_cast<const cl::opt<bool> *>(
      cl::getRegisteredOptions().lookup("background-index"));
}

void refreshIndexFor(StringRef File, StringRef BuildPath) {
  struct Run {
    sys::TimePoint<> Saved;
    std::chrono::steady_clock::time_point Expiry;
    bool IsWaiting = false;
  };
  struct Queue {
    std::mutex Lock;
    StringMap<Run> Runs;
    DefaultThreadPool Thread{hardware_concurrency(1)};
  };
  // Never destroyed, so that the server does not wait for a run at its exit.
  static Queue &All = *new Queue;

  sys::fs::file_status Status;
  if (!isWanted() || sys::fs::status(File, Status))
    return;
  const std::scoped_lock Guard(All.Lock);
  Run &Last = All.Runs[File];
  if (Last.IsWaiting || (Last.Saved == Status.getLastModificationTime() &&
                         std::chrono::steady_clock::now() < Last.Expiry))
    return;
  Last.IsWaiting = true;
  Last.Saved = Status.getLastModificationTime();
  All.Thread.async([&Last, File = File.str(), BuildPath = BuildPath.str()] {
    {
      const std::scoped_lock Started(All.Lock);
      Last.IsWaiting = false;
      Last.Expiry = std::chrono::steady_clock::now() + Lifetime;
    }
    runIndex(File, BuildPath);
  });
}

} // namespace cuda_tidy::driver
