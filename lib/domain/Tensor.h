// Tensors: how each was made, and what that says of its sizes and strides.

#ifndef CUDA_TIDY_DOMAIN_TENSOR_H
#define CUDA_TIDY_DOMAIN_TENSOR_H

#include "domain/PathCondition.h"
#include "kb/Contracts.h"
#include <map>

namespace cuda_tidy::domain {

/// How one dimension is cut into pieces.
struct Partition {
  enum class Kind {
    /// Each is as long as the one number, but the last.
    Length,
    Lengths,
    /// So many, whose lengths differ by one at most.
    Sections,
    /// The cuts are at these indices.
    Positions
  };

  Kind By = Kind::Length;
  llvm::SmallVector<Term, 4> Numbers;
  PathCondition Path;
};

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
    /// One dimension goes to another place, in a tensor of unknown rank.
    Move,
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
  /// The operands that were broadcast together, the parent among them. Null for
  /// one of which nothing is known. Empty if the parent is the only one.
  llvm::SmallVector<const Tensor *, 0> Operands;
  /// If set, it is like its parent only if this holds, and else is the parent.
  std::optional<Condition> IsCopy;
  /// It views its parent's bytes as another dtype.
  bool IsRetyped = false;
  /// Its operands' orders are known, but not how libtorch settles between them.
  bool IsOrderLost = false;
  /// Its own strides only repeat the parent's elements.
  bool IsExpanded = false;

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
  /// The same for the strides.
  llvm::SmallVector<Term, 4> Steps;
  /// If known: for each dimension, a number that orders it as its stride does.
  /// A repeated one has 0.
  llvm::SmallVector<Integer, 0> Levels;
  /// Set if it stands for any of the pieces that its parent is cut into.
  const Partition *Pieces = nullptr;
  /// The tensor whose dtype it has, if any.
  const Tensor *TypedAs = nullptr;

  // Symbols are made when first asked for.
  mutable std::map<int64_t, Term> Sizes, Strides;
  mutable Term Total;
  /// The value of its dtype's enumerator.
  mutable Term Dtype;
  mutable const Object *Storage = nullptr;
  /// The code asked for the rank.
  mutable bool RankRead = false;
  mutable bool StrideRead = false;
  /// The code divided its total by its last size.
  mutable bool RowsCounted = false;

  /// It shares the memory of its parent, or may.
  bool isView() const;
  /// A view that is not dense even if its parent is.
  bool breaksDensity() const;
  bool isPermutation() const;
  /// The tensor that its dtype comes from.
  const Tensor &typeOwner() const {
    return TypedAs ? TypedAs->typeOwner() : *this;
  }
  /// The view that made it lose its density, if any.
  const Tensor *breakingView() const;
  /// The tensor that owns the memory, or may: the end of a chain of views.
  const Tensor &base() const { return isView() ? Parent->base() : *this; }
  bool descendsFrom(const Tensor &Other) const {
    return this == &Other || (Parent && Parent->descendsFrom(Other));
  }
};

/// The values of c10::MemoryFormat.
enum MemoryFormat { Contiguous = 0, Preserve = 1, ChannelsLast = 2 };

/// Where a dimension of a tensor comes from.
struct DimensionSource {
  enum { Unknown, Inherited, Changed, Inserted } Kind = Unknown;
  /// The parent's.
  int64_t Dimension = 0;
};
DimensionSource sourceOf(const Tensor &Of, int64_t Dimension,
                         PathCondition Path);

class Tensors {
public:
  explicit Tensors(Arena &Owner) : Owner(Owner) {}

  /// General is the tensor that stands for every element of this one's list.
  const Tensor &fromOutside(const kb::TensorType &Type, const Origin &From,
                            const Tensor *General);
  /// Completes a draft that has its operation and arguments. Format is the
  /// memory format that was asked for, if any.
  const Tensor &derive(Tensor Draft, Term Format, PathCondition Path);

  /// One of the pieces that Any stands for.
  const Tensor &piece(const Tensor &Any, int64_t Index);

  Term dtype(const Tensor &Of);
  /// Null unless the path settles it.
  const kb::Dtype *knownDtype(const Tensor &Of, PathCondition Path) const;
  /// 0 if it is not known.
  int64_t elementBytes(const Tensor &Of, PathCondition Path) const;
  /// By the value of each enumerator that the code has come across.
  std::map<Integer, const kb::Dtype *> Dtypes;

  // A dimension may count from the end. The path may settle the rank.
  Term size(const Tensor &Of, int64_t Dimension, PathCondition Path);
  Term stride(const Tensor &Of, int64_t Dimension, PathCondition Path);
  Term total(const Tensor &Of, PathCondition Path);
  /// Nothing unless the rank is known.
  std::optional<llvm::SmallVector<Term, 4>> sizes(const Tensor &Of,
                                                  PathCondition Path);
  /// Nothing unless all follow from its sizes and from how it was made.
  std::optional<llvm::SmallVector<Term, 4>> strides(const Tensor &Of,
                                                    PathCondition Path);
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
  void deriveLike(Tensor &New, Condition Rows, Condition Channels);
  bool isPacked(const Tensor &Of, PathCondition Path);
  using Order = llvm::SmallVector<Integer, 0>;
  std::optional<Order> levels(const Tensor &Of, PathCondition Path,
                              unsigned Depth = 0);
  std::optional<Order> levelsOfCopy(const Tensor &Of, PathCondition Path,
                                    unsigned Depth);
  bool hasKnownStrides(const Tensor &Of, PathCondition Path);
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
