// What the view rules find.

#ifndef CUDA_TIDY_RULES_VIEW_VERDICTS_H
#define CUDA_TIDY_RULES_VIEW_VERDICTS_H

#include "domain/Trace.h"
#include "rules/objects/Layouts.h"
#include <variant>

namespace cuda_tidy::rules {

using domain::MemoryUse;

enum class ViewProblem {
  ViewUsedDense,
  StrideNotPassed,
  OriginalInPlaceOfCopy,
  LayoutInherited,
  PitchNotPassed,
  PaddingIgnored,
  ViewUndecided,
  CopyDiscarded,
  CopyDangles,
  WritesLost,
  StridesOfOriginal,
  LayoutUnchecked,
  StrideUnchecked,
  RankUnchecked,
  LayoutUndecided,
};

/// One pointer of one use.
struct UsedTensor {
  const domain::FunctionTrace *In = nullptr;
  const MemoryUse *Use = nullptr;
  const MemoryUse::Operand *Operand = nullptr;

  const domain::Buffer &region() const { return *Operand->Address->Region; }
  const domain::Tensor &tensor() const { return *region().Of; }
};

/// A layout for which a use fails.
struct LayoutExample {
  enum class Kind {
    /// The one with Sizes and Strides.
    Listed,
    GapsBetweenElements,
    ChannelsLastSource,
    PermutedSource,
    RepeatedOrSkippedDimension,
    /// It has no gaps, but another tensor of the use has another order.
    OrdersDiffer
  };

  Kind Is = Kind::Listed;
  /// From the outermost dimension inwards.
  llvm::SmallVector<symbolic::Integer, 0> Sizes, Strides;
  /// A caller chooses it.
  bool IsOfInput = false;
};

/// How a tensor's layout compares with the one that a use needs.
struct Mismatch {
  enum class Status {
    Proven,
    /// Code that was not followed may have checked the tensor.
    MaybeChecked,
    DependsOnUnknown,
    BeyondProver,
    Fails
  };

  Status Result = Status::Proven;

  // The rest is set only if it fails.
  /// The first dimension whose stride is neither passed nor known.
  int64_t Dimension = 0;
  LayoutExample Example;
  /// The use does get another of its strides.
  bool SomeStridePassed = false;
  /// If so: the least rank that the code needs, and the strides left open.
  int64_t Rank = 0;
  bool IsRankChecked = false;
  llvm::SmallVector<int64_t, 2> Open;
  /// Two dimensions would do, but nothing rules out more.
  bool NeedsFewerDimensions = false;
  /// If so: it steps from row to row by the stride of dimension 0.
  bool StepsByOutermost = false;

  bool fails() const { return Result == Status::Fails; }
};

/// All the uses of one tensor in one function that need another layout. They
/// may come from different traces.
struct LayoutMismatch {
  std::vector<UsedTensor> Uses;
  Mismatch First;
  /// The view that made the tensor lose its density, if any.
  const domain::Tensor *View = nullptr;
  /// The tensors that are allocated like it, and fail with it.
  std::vector<const domain::Tensor *> Followers;
  /// The new tensors that callers bring to the same place.
  std::vector<UsedTensor> InCallers;
  /// A caller pairs it with a tensor that would not match a dense copy.
  bool HasUnlikePeer = false;
};

struct CopyDiscarded {
  const domain::FunctionTrace *In;
  const domain::Tensor *Copy;
};

/// The use of a dense tensor in place of one that may be strided.
struct StandInUse {
  UsedTensor Used;

  const domain::Tensor &standIn() const { return Used.tensor().base(); }
  /// If not, it is a new tensor that is meant to be copied to an output.
  bool isCopy() const {
    return standIn().How == domain::Tensor::Derivation::DenseCopy;
  }
};

struct WritesLost : StandInUse {
  const domain::Tensor *Original;
};

struct CopyDangles : StandInUse {};

struct StridesOfOriginal : StandInUse {
  llvm::SmallVector<const domain::Int *> Strides;
};

struct PitchNotPassed {
  const MemoryUse *Use;
  const MemoryUse::Operand *Operand;
  /// An example, in bytes.
  symbolic::Integer Width, Pitch;
};

struct PaddingIgnored {
  const ir::Variable *Data;
  domain::Scalar WidthField, PitchField;
  /// An example, in the units of those fields.
  symbolic::Integer Width, Pitch;
  /// The code that shows the pitch.
  const ir::Node *Evidence;
  bool ByKernel;
};

struct UnprovenLayout {
  /// The expression that takes the tensor's pointer.
  const ir::Node *Pointer;
};

using ViewVerdict = std::variant<LayoutMismatch, CopyDiscarded, WritesLost,
                                 CopyDangles, StridesOfOriginal, PitchNotPassed,
                                 PaddingIgnored, UnprovenLayout>;

/// A note that only marks a step in the life of a tensor or a buffer.
enum class ViewStep {
  ViewCreated,
  LayoutChosen,
  StandInCreated,
  PointerUsed,
  MemberStored,
  RowsAllocated
};

// In these notes, Receiver is the tensor as written where its pointer is taken.
struct SameLayout {
  const ir::Node *Receiver;
};

struct UsedAsDense {
  const ir::Node *Receiver;
};

struct TakenForRowStep {
  const ir::Node *Receiver;
};

struct AlsoFailsInCall {
  const ir::Node *Receiver;
};

using ViewNote = std::variant<ViewStep, SameLayout, UsedAsDense,
                              TakenForRowStep, AlsoFailsInCall, LayoutShown>;

} // namespace cuda_tidy::rules

#endif
