// Notes which of the user's files a parse read, and which parts it skipped.

#ifndef CUDA_TIDY_DRIVER_LINT_FILEVISITS_H
#define CUDA_TIDY_DRIVER_LINT_FILEVISITS_H

#include "driver/lint/Unit.h"
#include "clang/Lex/PPCallbacks.h"

namespace cuda_tidy::driver {

std::unique_ptr<clang::PPCallbacks>
watchFileVisits(const clang::SourceManager &Sources,
                std::vector<FileVisit> &Into);

} // namespace cuda_tidy::driver

#endif
