// Finds what a mistyped name was meant to be.

#ifndef CUDA_TIDY_KB_NEARNAMES_H
#define CUDA_TIDY_KB_NEARNAMES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <string>
#include <vector>

namespace cuda_tidy::kb {

/// Those of Known that contain Name or are a few edits from it, nearest first.
std::vector<llvm::StringRef> nearNames(llvm::StringRef Name,
                                       llvm::ArrayRef<llvm::StringRef> Known);

/// "; did you mean 'x'?" for the end of an error, or nothing.
std::string suggestion(llvm::StringRef Name,
                       llvm::ArrayRef<llvm::StringRef> Known);

} // namespace cuda_tidy::kb

#endif
