#include "disk/AtomicWrite.h"

#include "disk/Paths.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <csignal>
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy {

namespace {

/// Signals wait until the temporary file is renamed or removed.
class SignalsHeld {
public:
  SignalsHeld() {
    sigset_t All;
    sigfillset(&All);
    pthread_sigmask(SIG_BLOCK, &All, &Before);
  }
  ~SignalsHeld() { pthread_sigmask(SIG_SETMASK, &Before, nullptr); }

private:
  sigset_t Before;
};

} // namespace

Error writeAtomically(const std::string &Path, StringRef Prefix,
                      function_ref<Error(int)> Fill) {
  // Not TempFile, which also fills in each '%' in the folder's name.
  SmallString<32> Name;
  sys::fs::createUniquePath(Prefix + "%%%%%%%%.tmp", Name,
                            /*MakeAbsolute=*/false);
  const std::string Temporary = pathIn(parentOf(Path), Name);
  const SignalsHeld Held;

  // Nothing holds back SIGKILL, so the file has no name while it is written,
  // where the file system allows that.
  constexpr mode_t Mode = 0666;
  const int Nameless = open(pathIn(parentOf(Path), ".").c_str(),
                            O_TMPFILE | O_WRONLY | O_CLOEXEC, Mode);
  const std::string Handle = "/proc/self/fd/" + std::to_string(Nameless);
  const bool IsNameless = Nameless >= 0 && sys::fs::exists(Handle);
  if (Nameless >= 0 && !IsNameless)
    close(Nameless);
  const int Descriptor =
      IsNameless ? Nameless
                 : open(Temporary.c_str(),
                        O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, Mode);
  if (Descriptor < 0)
    return errorCodeToError(errnoAsErrorCode());

  Error Problem = Fill(Descriptor);
  if (!Problem && IsNameless &&
      linkat(AT_FDCWD, Handle.c_str(), AT_FDCWD, Temporary.c_str(),
             AT_SYMLINK_FOLLOW) != 0)
    Problem = errorCodeToError(errnoAsErrorCode());
  if (!Problem)
    Problem = errorCodeToError(sys::fs::rename(Temporary, Path));
  close(Descriptor);
  std::ignore = sys::fs::remove(Temporary);
  return Problem;
}

Error writeAll(int Descriptor, StringRef Text) {
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Text;
  const std::error_code Code = Out.error();
  Out.clear_error();
  return errorCodeToError(Code);
}

} // namespace cuda_tidy
