// What the BLAS rules find. Arguments go by the names in the contract.

#ifndef CUDA_TIDY_RULES_BLAS_VERDICTS_H
#define CUDA_TIDY_RULES_BLAS_VERDICTS_H

#include "analysis/Observations.h"
#include "rules/Problem.h"
#include "symbolic/Valuation.h"

namespace cuda_tidy::rules {

struct Violation {
  Problem Is;
  symbolic::Valuation Values;
  /// For an operand that reaches too far, in bytes.
  symbolic::Term Needs, Has;
};

struct CallSite {
  const analysis::Run *In;
  const analysis::BlasCall *Call;
};

struct NegativeSize {
  CallSite Site;
  std::string Name;
};

struct ShapesDisagree {};

/// The call would be right with these changes, made together.
struct WholeCallMistake {
  CallSite Site;
  Problem Is;
  /// The outermost function that writes them all; null if none does.
  const analysis::Frame *Where = nullptr;
  std::vector<std::string> Flipped;
  std::vector<std::pair<std::string, std::string>> Swapped;
  /// If set, the swap applies only where this flag transposes.
  std::string SwappedBy;
  std::vector<std::pair<std::string, symbolic::Term>> NewValues;
  /// How many leading dimensions did not fit.
  unsigned WrongLeadingDims = 0;
};

struct OperandFault {
  CallSite Site;
  /// An index into CallModel::Operands.
  size_t Operand;
  Violation Fault;
};

struct WrongLeadingDim : OperandFault {};
struct WrongStride : OperandFault {};
struct BufferTooSmall : OperandFault {};
struct ShapeNotCompared : OperandFault {};
struct MissingBroadcast : OperandFault {
  /// The buffer always holds one matrix, and not only for some inputs.
  bool AlwaysSingle;
};

struct WrongAttributeSize {
  const analysis::AttributeMismatch *Set;
};

} // namespace cuda_tidy::rules

#endif
