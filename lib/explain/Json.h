// What `cuda-tidy explain --format=json` prints. Each text comes in both
// languages, under KEY and KEY_zh.

#ifndef CUDA_TIDY_EXPLAIN_JSON_H
#define CUDA_TIDY_EXPLAIN_JSON_H

#include "explain/Candidates.h"
#include "kb/Check.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy::explain {

llvm::json::Object indexJson(const kb::Knowledge &Known);
/// In the format of an entry's file, so that it can be edited and loaded.
llvm::json::Object entryJson(const kb::Entry &Entry);
llvm::json::Object checkJson(const kb::Check &Check);
llvm::json::Object candidatesJson(llvm::ArrayRef<Candidate> Candidates);

/// Adds the format's version.
void printJson(llvm::json::Object Document, llvm::raw_ostream &Out);

} // namespace cuda_tidy::explain

#endif
