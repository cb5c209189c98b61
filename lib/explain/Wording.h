// Fills the same values into a sentence in each language.

#ifndef CUDA_TIDY_EXPLAIN_WORDING_H
#define CUDA_TIDY_EXPLAIN_WORDING_H

#include "kb/Localized.h"
#include "llvm/Support/FormatVariadic.h"

namespace cuda_tidy::explain {

/// Both sentences are formats of llvm::formatv().
template <typename... Values>
kb::Localized worded(const char *English, const char *Chinese,
                     const Values &...Filled) {
  return {llvm::formatv(English, Filled...), llvm::formatv(Chinese, Filled...)};
}

/// One sentence after another.
inline kb::Localized operator+(const kb::Localized &First,
                               const kb::Localized &Second) {
  return {First.English + (Second.empty() ? "" : " ") + Second.English,
          First.Chinese + Second.Chinese};
}

} // namespace cuda_tidy::explain

#endif
