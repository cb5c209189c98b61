// What the BLAS rules find. Arguments go by the names in the contract.

#ifndef CUDA_TIDY_RULES_BLAS_VERDICTS_H
#define CUDA_TIDY_RULES_BLAS_VERDICTS_H

#include "rules/Symbols.h"
#include "rules/objects/Layouts.h"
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
  LeadingDimWronglyGuarded,
  LeadingDimIsNotPitch,
  LeadingDimOfOtherObject,
  LeadingDimUnlikeSibling,
  LeadingDimIgnoresParameter,
  LeadingDimOfOtherParameter,
  LeadingDimsExchanged,
  WalkedFlat,
  RowMajorCall,
  FlagsDoNotFit,
  FlagDoesNotFitBuffers,
  SizesDoNotFit,
  OutputsOverlap,
  StrideInBytes,
  StrideOfOtherOperand,
  StrideIgnoresParameter,
  StepOfOtherOperand,
  MissingBroadcast,
  AttributeSize,
  PastAllocation,
  PointerArrayTooShort,
  WorkspaceOfOtherRoutine,
  NegativeSize,
  ShapeNotCompared,
  ShapesDisagree,
  OutsideObject,
  DutyMetByChance,
  DutyNeverMet,
  ContractDisagrees,
  CallUndecided,
};

/// A demand of the contract that one operand does not meet.
struct Violation {
  BlasProblem Is;
  symbolic::Valuation Values;
  /// For an operand that reaches too far, in bytes.
  symbolic::Term Needs, Has;
  /// The field or parameter that the call should have gone by.
  domain::Scalar Meant;
  /// The operand that shows what was meant, or was mistaken for this one.
  const kb::Operand *Sibling = nullptr;
  /// The code that shows it.
  const ir::Node *Evidence = nullptr;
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
  /// The argument in the example, if that settles it.
  std::optional<symbolic::Integer> Given;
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

/// The operand is given the wrong way, and no one argument is to blame.
struct MisusedOperand : OperandFault {};

/// A wrapper checks shapes that its caller has not made to fit.
struct DutyNotMet {
  const ir::Function *Wrapper;
  Witness Example;
  /// If set, the caller meets all checks with another value of this argument.
  const ir::Node *Flag = nullptr;
  const ir::Variable *Parameter = nullptr;
  int64_t Better = 0;
};

/// A user's contract gives an operand another shape than its function's body.
struct ContractDisagrees {
  const kb::Routine *Stated;
  std::string Operand;
  Witness Example;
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
                 MisusedOperand, DutyNotMet, ContractDisagrees,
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
/// The leading dimension would fit, if this flag were the opposite.
struct FlagInDoubt {};
/// The same, if this size and another were exchanged.
struct SizesInDoubt {};
/// The call that gave a buffer's class its size.
struct SizeGiven {};
struct WorkspaceQueried {};
struct ShapesChecked {};
/// A leading dimension or stride that a mistake in the whole call makes wrong.
struct OperandDoesNotFit {
  const domain::BlasCall *Call;
  const kb::Operand *Operand;
};

using BlasNote =
    std::variant<RoutineReached, OutermostCall, WrapperCall, FailingCaller,
                 ArgumentInitialised, OperandAllocated, LayoutShown,
                 FlagInDoubt, SizesInDoubt, SizeGiven, WorkspaceQueried,
                 ShapesChecked, OperandDoesNotFit>;

} // namespace cuda_tidy::rules

#endif
