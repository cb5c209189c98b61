// Tells whether a call that cannot be followed plausibly checks its arguments.

#ifndef CUDA_TIDY_ANALYSIS_CHECKINGCALLS_H
#define CUDA_TIDY_ANALYSIS_CHECKINGCALLS_H

#include "analysis/Program.h"
#include "analysis/Value.h"

namespace cuda_tidy::analysis {

/// The function, pointer or class that a call or construction names, or "".
std::string calleeName(const clang::Expr &Call);

/// Whether a name, or a word of it, is among the contracts' checking names.
bool isCheckingName(const kb::Contracts &Known, llvm::StringRef Name);

/// Whether the result of a call in a frame is tested, and is no size.
bool decidesBranch(const Program &Code, const kb::Contracts &Known,
                   const clang::Expr &Call, const Frame &Where);

} // namespace cuda_tidy::analysis

#endif
