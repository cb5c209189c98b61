// Reads and writes JSON that holds users' text, which may be anything.

#ifndef CUDA_TIDY_DRIVER_JSON_H
#define CUDA_TIDY_DRIVER_JSON_H

#include "driver/Finding.h"
#include "llvm/Support/JSON.h"

namespace cuda_tidy::driver {

/// Replaces bytes that are not UTF-8, which JSON cannot hold.
std::string asUtf8(llvm::StringRef Text);

/// Whether JSON can hold a fix as it is. One that copies a GBK string would
/// change that string.
bool fitsJson(llvm::ArrayRef<Edit> Fix);

/// LLVM's parser recurses, so a deep enough document would overflow the stack.
llvm::Error checkNesting(llvm::StringRef Json);

template <typename T>
llvm::Expected<T> parseJson(llvm::StringRef Json, const char *RootName) {
  if (llvm::Error TooDeep = checkNesting(Json))
    return TooDeep;
  return llvm::json::parse<T>(Json, RootName);
}

/// Indented, with sorted keys and a last newline.
std::string formatJson(const llvm::json::Value &Value);

} // namespace cuda_tidy::driver

#endif
