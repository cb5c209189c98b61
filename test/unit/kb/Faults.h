// Lets tests compare errors as text.

#ifndef CUDA_TIDY_TEST_UNIT_KB_FAULTS_H
#define CUDA_TIDY_TEST_UNIT_KB_FAULTS_H

#include "llvm/Support/Error.h"
#include <gtest/gtest.h>

namespace cuda_tidy::kb {

/// Empty if there is no error.
template <typename Value> std::string faultOf(llvm::Expected<Value> Result) {
  return toString(Result.takeError());
}

/// Throws on an error, which fails the test with its message.
template <typename Value> Value valueOf(llvm::Expected<Value> Result) {
  if (!Result)
    throw std::runtime_error(toString(Result.takeError()));
  return std::move(*Result);
}

inline testing::AssertionResult startsWith(const std::string &Text,
                                           const std::string &Start) {
  return testing::AssertionResult(Text.starts_with(Start))
         << '"' << Text << "\" against \"" << Start << '"';
}

inline std::string repeat(llvm::StringRef Text, size_t Times) {
  std::string Result;
  while (Times--)
    Result += Text;
  return Result;
}

} // namespace cuda_tidy::kb

#endif
