// What the BLAS rules find. Arguments go by the names in the contract.

#ifndef CUDA_TIDY_RULES_BLAS_VERDICTS_H
#define CUDA_TIDY_RULES_BLAS_VERDICTS_H

#include "rules/Symbols.h"
#include <variant>

namespace cuda_tidy::rules {

enum class BlasProblem {
  LeadingDimTooSmall,
  LeadingDimTooSmallTransposed,
  LeadingDimTooSmallRowOrder,
  LeadingDimZero,
  LeadingDimInBytes,
  LeadingDimIgnoresPitch,
  LeadingDimUnproven,
  RowMajorCall,
  FlagsDoNotFit,
  SizesDoNotFit,
  OutputsOverlap,
  StrideInBytes,
  StrideOfOtherOperand,
  MissingBroadcast,
  AttributeSize,
  PastAllocation,
  PointerArrayTooShort,
  NegativeSize,
  ShapeNotCompared,
  ShapesDisagree,
  CallUndecided,
};

/// A demand of the contract that one operand does not meet.
struct Violation {
  BlasProblem Is;
  symbolic::Valuation Values;
  /// For an operand that reaches too far, in bytes.
  symbolic::Term Needs, Has;
};

struct CallSite {
  const domain::FunctionTrace *In;
  const domain::BlasCall *Call;
};

// The Example of a verdict is empty if it fails whatever the values are.

struct NegativeSize {
  CallSite Site;
  std::string Name;
  const ir::Node *Written;
  symbolic::Integer Value;
};

struct ShapesDisagree {
  const kb::Requirement *Broken;
  Witness Example;
};

/// The call would be right with these changes, made together.
struct WholeCallMistake {
  CallSite Site;
  BlasProblem Is;
  /// The outermost function that writes them all; null if none does.
  const domain::Frame *Where = nullptr;
  std::vector<std::string> Flipped;
  std::vector<std::pair<std::string, std::string>> Swapped;
  /// If set, the swap applies only where this flag transposes.
  std::string SwappedBy;
  std::vector<std::pair<std::string, symbolic::Term>> NewValues;
  /// How many leading dimensions did not fit.
  unsigned WrongLeadingDims = 0;
  Witness Example;
};

struct OperandFault {
  CallSite Site;
  /// An index into CallModel::Operands.
  size_t Operand;
  const kb::Operand *Contract;
  Violation Fault;
  Witness Example;
};

/// A leading dimension or a stride is wrong, as seen from the function that is
/// blamed for it.
struct StepFault : OperandFault {
  std::string Name;
  /// Null if no argument spells it, as for a descriptor's default.
  const ir::Node *Written;
  /// The parameter that it is passed as, if the callee is a wrapper.
  const ir::Variable *WrapperParameter;
  /// The stored rows as that function would write them; empty if it cannot.
  std::string RowsText;
  /// The stored rows in the example.
  symbolic::Integer Rows;
};
struct WrongLeadingDim : StepFault {};
struct WrongStride : StepFault {};

// In these, the operand reaches past the end of its buffer.

/// The buffer would hold the matrix if that were packed.
struct LeadingDimTooWide : OperandFault {};
struct BufferTooSmall : OperandFault {
  const domain::Buffer *Region;
};
struct ShapeNotCompared : OperandFault {
  /// The tensor, as written where its pointer is taken.
  const ir::Node *Receiver;
};
struct MissingBroadcast : OperandFault {
  /// The buffer always holds one matrix, and not only for some inputs.
  bool AlwaysSingle;
};

struct WrongAttributeSize {
  const domain::AttributeMismatch *Set;
};

struct UnprovenCall {
  const ir::Node *Call;
};

using BlasVerdict =
    std::variant<NegativeSize, ShapesDisagree, WholeCallMistake,
                 WrongLeadingDim, WrongStride, LeadingDimTooWide,
                 BufferTooSmall, ShapeNotCompared, MissingBroadcast,
                 WrongAttributeSize, UnprovenCall>;

// What a note points at.

/// The BLAS call itself, if the warning is in a caller.
struct RoutineReached {
  const ir::Function *Routine;
};
/// The call in the trace's root that supplies the failing values.
struct OutermostCall {};
/// A call between the warning and the routine.
struct WrapperCall {};
/// The blamed argument of one caller, if the warning is in their wrapper.
struct FailingCaller {};
/// The initialiser of the variable that is the blamed argument.
struct ArgumentInitialised {
  const ir::Variable *Variable;
};
struct OperandAllocated {};
/// A leading dimension or stride that a mistake in the whole call makes wrong.
struct OperandDoesNotFit {
  const domain::BlasCall *Call;
  const kb::Operand *Operand;
};

using BlasNote =
    std::variant<RoutineReached, OutermostCall, WrapperCall, FailingCaller,
                 ArgumentInitialised, OperandAllocated, OperandDoesNotFit>;

} // namespace cuda_tidy::rules

#endif
