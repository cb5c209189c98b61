// Tensors: how each was made, and what that says of its sizes and strides.

#ifndef CUDA_TIDY_ANALYSIS_TENSOR_H
#define CUDA_TIDY_ANALYSIS_TENSOR_H

#include "analysis/Path.h"
#include "kb/Contracts.h"
#include <map>

namespace cuda_tidy::analysis {

struct Tensor {
  enum class Made {
    /// Passed in by a caller.
    Input,
    Lost,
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

  Made How = Made::Lost;
  const kb::TensorType *Type = nullptr;
  const Tensor *Parent = nullptr;
  const clang::Expr *Site = nullptr;
  /// The parent as written at the site.
  const clang::Expr *Receiver = nullptr;
  const Frame *Where = nullptr;
  const Origin *From = nullptr;

  /// Its values were computed from the parent's, not just allocated like them.
  bool Computed = false;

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

  bool isView() const { return How >= Made::Transpose; }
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
  explicit Tensors(Store &Owner) : Owner(Owner) {}

  /// General is the tensor that stands for every element of this one's list.
  const Tensor &fromOutside(const kb::TensorType &Type, const Origin &From,
                            const Tensor *General);
  /// Completes a draft that has its operation and arguments. Format is the
  /// memory format that was asked for, if any.
  const Tensor &derive(Tensor Draft, Term Format, Path Known);

  // A dimension may count from the end. Known may settle the rank.
  Term size(const Tensor &Of, int64_t Dimension, Path Known);
  Term stride(const Tensor &Of, int64_t Dimension, Path Known);
  Term total(const Tensor &Of, Path Known);
  Condition sameSizes(const Tensor &Left, const Tensor &Right);
  Condition sameStrides(const Tensor &Left, const Tensor &Right);

  llvm::ArrayRef<const Tensor *> all() const { return Made; }

  /// How the sizes and totals that were asked for relate.
  std::vector<Condition> sizeAxioms();
  /// What Known's rank implies for the strides of a tensor and its ancestors.
  std::vector<Condition> strideAxioms(const Tensor &Of, Path Known);

private:
  using Pair = std::pair<const Tensor *, const Tensor *>;
  struct Relation {
    const Tensor *Left, *Right;
    Condition Holds;
  };

  Condition layoutFlag(const Tensor &Of);
  void deriveLayout(Tensor &New, Term Format, Path Known);
  Term ownSymbol(const Tensor &Of, SymbolInfo::Role Is, int64_t Dimension);
  Term packedStride(const Tensor &Of, int64_t Dimension, int64_t Rank,
                    Path Known);
  Condition relation(std::vector<Relation> &All, const Tensor &Left,
                     const Tensor &Right);
  void addSizeAxioms(const Tensor &Of, std::vector<Condition> &Axioms);

  Store &Owner;
  std::vector<const Tensor *> Made;
  std::vector<Relation> EqualSizes, EqualStrides;
};

} // namespace cuda_tidy::analysis

#endif
