// How the command speaks to a person: messages on stderr, and exit codes.

#ifndef CUDA_TIDY_DRIVER_CONSOLE_H
#define CUDA_TIDY_DRIVER_CONSOLE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

namespace cuda_tidy::driver {

enum ExitCode { ExitClean = 0, ExitFindings = 1, ExitTrouble = 2 };

/// Writes "cuda-tidy: TEXT" on stderr.
void say(const llvm::Twine &Text);
void sayError(const llvm::Twine &Text);
/// Reports the error, and returns the exit code that goes with it.
int fail(llvm::Error Cause);

/// On a terminal, unless NO_COLOR is set; elsewhere, if CLICOLOR_FORCE is.
bool wantsColor(const llvm::raw_ostream &Stream);

/// Spells out control characters, so that they cannot steer a terminal.
std::string printable(llvm::StringRef Text);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace cuda_tidy::driver

#endif
