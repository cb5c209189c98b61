#include "driver/project/Git.h"

#include "driver/SourceText.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {

Expected<std::string> git(StringRef Repository, ArrayRef<StringRef> Arguments) {
  ErrorOr<std::string> Program = sys::findProgramByName("git");
  if (!Program)
    return createStringError("git is not installed");
  SmallString<128> Output, Errors;
  std::error_code Code =
      sys::fs::createTemporaryFile("cuda-tidy", "out", Output);
  FileRemover OutputRemover(Output);
  if (!Code)
    Code = sys::fs::createTemporaryFile("cuda-tidy", "err", Errors);
  FileRemover ErrorsRemover(Errors);
  if (Code)
    return createStringError("cannot create a temporary file: " +
                             Code.message());

  // FileRemover does nothing if the run is interrupted while git works.
  sys::RemoveFileOnSignal(Output);
  sys::RemoveFileOnSignal(Errors);

  std::vector<StringRef> Command{*Program, "-C", Repository, "-c",
                                 "core.fsmonitor=false"};
  append_range(Command, Arguments);
  // A partial clone would fetch what it lacks, by whichever command the
  // repository names. Older gits know only the second variable.
  std::vector<StringRef> Environment{"GIT_NO_LAZY_FETCH=1",
                                     "GIT_ALLOW_PROTOCOL="};
  for (char **Entry = environ; *Entry; ++Entry)
    if (!is_contained({"GIT_NO_LAZY_FETCH", "GIT_ALLOW_PROTOCOL"},
                      StringRef(*Entry).split('=').first))
      Environment.emplace_back(*Entry);
  if (sys::ExecuteAndWait(*Program, Command, Environment,
                          {"", Output.str(), Errors.str()}) == 0)
    return readFile(Output);
  std::string Message = expectedToOptional(readFile(Errors)).value_or("");
  return createStringError("git says: " + StringRef(Message).split('\n').first);
}

} // namespace cuda_tidy::driver
