// Tells from its name alone whether a function checks its arguments.

#ifndef CUDA_TIDY_KB_CHECKINGNAMES_H
#define CUDA_TIDY_KB_CHECKINGNAMES_H

#include "kb/Contracts.h"

namespace cuda_tidy::kb {

/// Whether a name, or a word of it, is among the contracts' checking names.
bool isCheckingName(const Contracts &All, llvm::StringRef Name);
/// Whether a name, or its first word, is one that no checking function has.
bool isNeverCheckingName(const Contracts &All, llvm::StringRef Name);

} // namespace cuda_tidy::kb

#endif
