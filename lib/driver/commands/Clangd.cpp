// `cuda-tidy clangd`: becomes the language server.

#include "driver/Console.h"
#include "driver/Installation.h"
#include "driver/commands/Commands.h"
#include "llvm/Support/Errno.h"
#include <unistd.h>

using namespace llvm;

namespace cuda_tidy::driver {

int runClangd(ArrayRef<const char *> Arguments) {
  const std::string &Server = Installation::get().Clangd;
  std::vector<const char *> Command{Server.c_str()};
  append_range(Command, Arguments);
  Command.push_back(nullptr);
  execv(Server.c_str(), const_cast<char *const *>(Command.data()));
  return fail(
      createStringError("cannot run " + Server + ": " + sys::StrError()));
}

} // namespace cuda_tidy::driver
