// Recognises what terminals, launchers and loggers put around a message.

#ifndef CUDA_TIDY_EXPLAIN_DECORATION_H
#define CUDA_TIDY_EXPLAIN_DECORATION_H

#include "llvm/ADT/StringRef.h"

namespace cuda_tidy::explain {

/// The length of the terminal escape sequence that Text starts with.
size_t escapeLength(llvm::StringRef Text);

/// Line without its rank prefixes, time stamps, quote marks and box sides.
llvm::StringRef undecorated(llvm::StringRef Line);

} // namespace cuda_tidy::explain

#endif
