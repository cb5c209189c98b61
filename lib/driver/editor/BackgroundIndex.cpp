#include "driver/editor/BackgroundIndex.h"

#include "disk/Paths.h"
#include "driver/Installation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/ThreadPool.h"
#include <mutex>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {

/// Other files change too, as at a checkout. A run that finds nothing changed
/// takes a fraction of a second.
constexpr std::chrono::seconds Lifetime(20);

static void runIndex(const std::string &File, const std::string &BuildPath) {
  // A process inherits the priority of the thread that starts it. The lowest
  // would starve it on a busy machine, while other runs wait for its locks.
  constexpr int Niceness = 5;
  setpriority(PRIO_PROCESS, gettid(), Niceness);
  const std::string Command =
      pathIn(parentOf(Installation::get().Clangd), "cuda-tidy");
  SmallVector<StringRef> Words{Command, "index", "-j1", File};
  if (!BuildPath.empty())
    Words.append({"-p", BuildPath});
  // The editor talks to the server over those three.
  sys::ExecuteAndWait(Command, Words, std::nullopt, {"", "", ""});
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
  if (sys::fs::status(File, Status))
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
