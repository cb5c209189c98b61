// What the pages of `cuda-tidy explain` say, and in which order.

#ifndef CUDA_TIDY_EXPLAIN_PAGES_H
#define CUDA_TIDY_EXPLAIN_PAGES_H

#include "explain/Candidates.h"
#include "explain/Page.h"
#include "kb/Check.h"

namespace cuda_tidy::explain {

Page indexPage(const kb::Knowledge &Known, kb::Language Language);
Page entryPage(const kb::Entry &Entry, const kb::Knowledge &Known,
               kb::Language Language);
Page checkPage(const kb::Check &Check, const kb::Knowledge &Known,
               kb::Language Language);
Page candidatesPage(llvm::ArrayRef<Candidate> Candidates,
                    kb::Language Language);

} // namespace cuda_tidy::explain

#endif
