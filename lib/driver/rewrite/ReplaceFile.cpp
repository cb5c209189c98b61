#include "driver/rewrite/ReplaceFile.h"

#include "driver/Paths.h"
#include "driver/SourceText.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {

static Error fill(int Descriptor, StringRef Text, StringRef Original) {
  raw_fd_ostream Out(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Text;
  std::error_code Code = Out.error();
  Out.clear_error();
  if (Code)
    return errorCodeToError(Code);

  if (sys::fs::file_status Old; !sys::fs::status(Original, Old)) {
    // Only root may give a file away; anyone else becomes its owner.
    std::ignore =
        sys::fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    Code = sys::fs::setPermissions(Descriptor, Old.permissions());
  }
  if (!Code && fsync(Descriptor) != 0)
    Code = errnoAsErrorCode();
  return errorCodeToError(Code);
}

static Error replaceRealFile(const std::string &Path, StringRef NewText,
                             std::optional<StringRef> OldText) {
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return createStringError("it is not a regular file");
  if (sys::fs::exists(Path) && !sys::fs::can_write(Path))
    return createStringError("it is read-only");
  // LLVM removes this file if we are interrupted.
  Expected<sys::fs::TempFile> Temporary = sys::fs::TempFile::create(
      pathIn(parentOf(Path), ".cuda-tidy-%%%%%%%%.tmp"));
  if (!Temporary)
    return Temporary.takeError();

  Error Problem = fill(Temporary->FD, NewText, Path);
  if (!Problem && OldText && expectedToOptional(readFile(Path)) != *OldText)
    Problem = createStringError("it changed while it was being linted");
  // Not keep(Path), which copies over the file when it cannot rename.
  if (!Problem)
    Problem = errorCodeToError(sys::fs::rename(Temporary->TmpName, Path));
  consumeError(Temporary->discard());
  return Problem;
}

Error replaceFile(StringRef Path, StringRef NewText,
                  std::optional<StringRef> OldText) {
  if (Error Problem = replaceRealFile(realPath(Path), NewText, OldText))
    return createStringError("cannot write " + Path + ": " +
                             toString(std::move(Problem)));
  return Error::success();
}

} // namespace cuda_tidy::driver
