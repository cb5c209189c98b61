// The shortest way from one list of lines to another.

#ifndef CUDA_TIDY_DRIVER_LINEDIFF_H
#define CUDA_TIDY_DRIVER_LINEDIFF_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace cuda_tidy::driver {

/// Old lines [OldBegin, OldEnd) became new lines [NewBegin, NewEnd), from 0.
struct Change {
  size_t OldBegin, OldEnd, NewBegin, NewEnd;
};

/// In order. Texts that differ in thousands of lines give one large change.
std::vector<Change> diffLines(llvm::ArrayRef<llvm::StringRef> Old,
                              llvm::ArrayRef<llvm::StringRef> New);

} // namespace cuda_tidy::driver

#endif
