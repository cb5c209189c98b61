// Names the BLAS argument that a log shows to be wrong, and its rule.

#ifndef CUDA_TIDY_EXPLAIN_REFUSEDARGUMENT_H
#define CUDA_TIDY_EXPLAIN_REFUSEDARGUMENT_H

#include "explain/Log.h"
#include "kb/Contracts.h"
#include "kb/Localized.h"

namespace cuda_tidy::explain {

struct RefusedArgument {
  Rows Where;
  const kb::Routine *Contract = nullptr;
  /// As the log spells it.
  std::string Routine;
  /// As the contract spells it.
  std::string Parameter;
  kb::Localized Explanation;
};

/// A log repeats itself, so each kind is reported once, and only so many.
constexpr size_t MaxRefusedArguments = 20;

/// Decodes "On entry to SGEMM parameter number 8", in the wording of cuBLAS,
/// reference BLAS and MKL.
std::vector<RefusedArgument> decodeParameterNumbers(const Log &Text,
                                                    const kb::Contracts &Known);

/// Holds the calls that cuBLAS logs under CUBLAS_LOGINFO_DBG=1 against their
/// contracts.
std::vector<RefusedArgument> checkLoggedCalls(const Log &Text,
                                              const kb::Contracts &Known);

} // namespace cuda_tidy::explain

#endif
