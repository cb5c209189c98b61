// Tells a program that embeds the checks what their diagnostics do not. These
// do nothing unless it has a coverage::Recorder.

#ifndef CUDA_TIDY_CHECKS_COVERAGERECORD_H
#define CUDA_TIDY_CHECKS_COVERAGERECORD_H

#include "analysis/Analysis.h"
#include "rules/Causes.h"

namespace cuda_tidy {

void recordSites(llvm::ArrayRef<rules::SiteVerdict> Sites,
                 llvm::StringRef Family, const clang::SourceManager &Files);
void recordWarning(const rules::Cause &Findings, llvm::StringRef Check,
                   const clang::SourceManager &Files);
/// The functions that were not read to their end.
void recordGaps(const analysis::Analysis &Seen,
                const clang::SourceManager &Files);

} // namespace cuda_tidy

#endif
