// Tensors: how each was made, and what that says of its sizes and strides.

#ifndef CUDA_TIDY_DOMAIN_TENSOR_H
#define CUDA_TIDY_DOMAIN_TENSOR_H

#include "domain/PathCondition.h"
#include "kb/Contracts.h"
#include <map>

namespace cuda_tidy::domain {

struct Tensor {
  enum class Derivation {
    /// Passed in by a caller.
    Input,
    /// Laid out by code that was not seen.
    Unknown,
    /// Newly allocated; with a parent, in the parent's shape.
    Fresh,
    /// Newly allocated in the shape and stride order of the parent.
    Like,
    /// The parent if that is in the wanted format, else a copy.
    DenseCopy,
    /// The parent or a copy like it, as "to" gives.
    Convert,
    Transpose,
    Permute,
    Slice,
    Select,
    Unsqueeze,
    View,
    Reshape,
    /// A view with strides of its own, as "expand" gives.
    Restride
  };

  Derivation How = Derivation::Unknown;
  const kb::TensorType *Type = nullptr;
  const Tensor *Parent = nullptr;
  const ir::Node *Site = nullptr;
  /// The parent as written at the site.
  const ir::Node *Receiver = nullptr;
  const Frame *Where = nullptr;
  const Origin *From = nullptr;

  /// Its values were computed from the parent's, not just allocated like them.
  bool Computed = false;
  /// Another operand may have stretched its sizes beyond the parent's.
  bool IsBroadcast = false;
  /// Of its dtype; 0 if that is not known.
  int64_t ElementBytes = 0;
  /// It views its parent's bytes as another dtype.
  bool IsRetyped = false;

  Term Rank;
  /// Rows follow each other without gaps: is_contiguous().
  Condition Dense;
  Condition ChannelsLast;
  /// Dense in some order of its dimensions.
  Condition Gapless;
  /// Its strides fall from first to last, so a tensor like it is dense.
  Condition Ordered;
  Condition Defined;

  /// The dimensions that the operation names, which may count from the end.
  llvm::SmallVector<int64_t, 4> Dimensions;
  /// Of a slice.
  Term Length, Step;
  /// It keeps whole entries of the first dimension, next to each other.
  bool KeepsRows = false;
  /// No memory format was asked for, so its strides are ordered as the
  /// parent's.
  bool KeepsOrder = false;
  /// The sizes, if the operation listed them.
  llvm::SmallVector<Term, 4> Shape;

  // Symbols are made when first asked for.
  mutable std::map<int64_t, Term> Sizes, Strides;
  mutable Term Total;
  mutable const Object *Storage = nullptr;
  /// The code asked for the rank.
  mutable bool RankRead = false;

  /// It shares the memory of its parent, or may.
  bool isView() const;
  /// A view that is not dense even if its parent is.
  bool breaksDensity() const;
  /// The tensor that owns the memory, or may: the end of a chain of views.
  const Tensor &base() const { return isView() ? Parent->base() : *this; }
  bool descendsFrom(const Tensor &Other) const {
    return this == &Other || (Parent && Parent->descendsFrom(Other));
  }
};

/// The values of c10::MemoryFormat.
enum MemoryFormat { Contiguous = 0, Preserve = 1, ChannelsLast = 2 };

class Tensors {
public:
  explicit Tensors(Arena &Owner) : Owner(Owner) {}

  /// General is the tensor that stands for every element of this one's list.
  const Tensor &fromOutside(const kb::TensorType &Type, const Origin &From,
                            const Tensor *General);
  /// Completes a draft that has its operation and arguments. Format is the
  /// memory format that was asked for, if any.
  const Tensor &derive(Tensor Draft, Term Format, PathCondition Path);

  // A dimension may count from the end. The path may settle the rank.
  Term size(const Tensor &Of, int64_t Dimension, PathCondition Path);
  Term stride(const Tensor &Of, int64_t Dimension, PathCondition Path);
  Term total(const Tensor &Of, PathCondition Path);
  Condition sameSizes(const Tensor &Left, const Tensor &Right);
  Condition sameStrides(const Tensor &Left, const Tensor &Right);

  llvm::ArrayRef<const Tensor *> all() const { return All; }

  /// How the sizes and totals that were asked for relate.
  std::vector<Condition> sizeAxioms();
  /// What the rank on a path implies for the strides of a tensor and its
  /// ancestors.
  std::vector<Condition> strideAxioms(const Tensor &Of, PathCondition Path);

private:
  struct Relation {
    const Tensor *Left, *Right;
    Condition Holds;
  };

  Condition layoutFlag(const Tensor &Of);
  void deriveLayout(Tensor &New, Term Format, PathCondition Path);
  Term ownSymbol(const Tensor &Of, SymbolInfo::Role Is, int64_t Dimension);
  Term packedStride(const Tensor &Of, int64_t Dimension, int64_t Rank,
                    PathCondition Path);
  Condition relation(std::vector<Relation> &Earlier, const Tensor &Left,
                     const Tensor &Right);
  void addSizeAxioms(const Tensor &Of, std::vector<Condition> &Axioms);

  Arena &Owner;
  std::vector<const Tensor *> All;
  std::vector<Relation> EqualSizes, EqualStrides;
};

} // namespace cuda_tidy::domain

#endif
