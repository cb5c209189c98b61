#include "driver/rewrite/ReplaceFile.h"

#include "disk/AtomicWrite.h"
#include "disk/Paths.h"
#include "driver/SourceText.h"
#include "llvm/Support/FileSystem.h"
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {

static Error fill(int Descriptor, StringRef Text, StringRef Original) {
  if (Error Problem = writeAll(Descriptor, Text))
    return Problem;

  std::error_code Code;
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
  if (sys::fs::is_symlink_file(Path))
    return createStringError("it is a link to a file that does not exist");
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path))
    return createStringError("it is not a regular file");
  if (sys::fs::exists(Path) && !sys::fs::can_write(Path))
    return createStringError("it is read-only");
  return writeAtomically(Path, ".cuda-tidy-", [&](int Descriptor) -> Error {
    if (Error Problem = fill(Descriptor, NewText, Path))
      return Problem;
    if (OldText && expectedToOptional(readFile(Path)) != *OldText)
      return createStringError("it changed while it was being linted");
    return Error::success();
  });
}

Error replaceFile(StringRef Path, StringRef NewText,
                  std::optional<StringRef> OldText) {
  // realPath would take "absent/../file" for "file", which nobody has looked
  // at.
  std::string Target = sys::fs::exists(Path) ? realPath(Path) : Path.str();
  if (Error Problem = replaceRealFile(Target, NewText, OldText))
    return createStringError("cannot write " + Path + ": " +
                             toString(std::move(Problem)));
  return Error::success();
}

} // namespace cuda_tidy::driver
