// The order in which a tensor's dimensions lie in memory, and the order that
// libtorch gives to a copy or to the result of an elementwise operation.

#include "domain/Tensor.h"

#include "domain/Thresholds.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cuda_tidy::domain {

using How = Tensor::Derivation;

/// Positive if the first of two dimensions belongs further out. Each operand is
/// asked in turn, and has no say on a dimension that it repeats.
static int compareLevels(ArrayRef<SmallVector<Integer, 0>> Operands,
                         ArrayRef<Term> Sizes, size_t First, size_t Second) {
  for (const auto &Levels : Operands) {
    if (Levels[First] == 0 || Levels[Second] == 0)
      continue;
    if (Levels[First] != Levels[Second])
      return Levels[First] < Levels[Second] ? -1 : 1;
    if (Sizes[First].constant() > Sizes[Second].constant())
      return 1;
  }
  return 0;
}

/// From the innermost dimension outwards. Operands may leave pairs open, so the
/// result depends on the way of sorting, and this is libtorch's.
static SmallVector<size_t>
sortDimensions(ArrayRef<SmallVector<Integer, 0>> Operands,
               ArrayRef<Term> Sizes) {
  SmallVector<size_t> Sorted;
  for (const size_t Next : reverse(seq(Sizes.size()))) {
    if (Sizes[Next].is(1))
      continue;
    size_t At = Sorted.size();
    Sorted.push_back(Next);
    for (const size_t Inner : reverse(seq(At))) {
      const int Sign =
          compareLevels(Operands, Sizes, Sorted[Inner], Sorted[At]);
      if (Sign < 0)
        break;
      if (Sign > 0)
        std::swap(Sorted[Inner], Sorted[std::exchange(At, Inner)]);
    }
  }
  return Sorted;
}

std::optional<Tensors::Order>
Tensors::levelsOfCopy(const Tensor &Of, PathCondition Path, unsigned Depth) {
  SmallVector<Order, 2> Operands;
  for (const Tensor *Each :
       Of.Operands.empty() ? ArrayRef(Of.Parent) : ArrayRef(Of.Operands)) {
    std::optional<Order> Its =
        Each ? levels(*Each, Path, Depth + 1) : std::nullopt;
    if (!Its)
      return std::nullopt;
    for (const auto [Dimension, Level] : enumerate(*Its))
      if (size(*Each, Dimension, Path).is(1))
        Level = 0;
    Operands.push_back(std::move(*Its));
  }
  const SmallVector<Term, 4> Sizes = *sizes(Of, Path);
  for (Order &Each : Operands)
    Each.insert(Each.begin(),
                Sizes.size() - std::min(Sizes.size(), Each.size()), 0);
  const SmallVector<size_t> Sorted = sortDimensions(Operands, Sizes);

  // The stride of a dimension of one entry is not followed. It can tip the
  // order where the first operand leaves that open.
  const bool IsOpen = any_of(Sorted, [&](size_t Each) {
    return Operands[0][Each] == 0 || count(Operands[0], Operands[0][Each]) > 1;
  });
  if (IsOpen && Sorted.size() > 1 && Sorted.size() < Sizes.size() &&
      !is_sorted(reverse(Sorted)))
    return std::nullopt;
  Order Found(Sizes.size(), 1);
  for (const auto [Level, Dimension] : enumerate(Sorted))
    Found[Dimension] = Level + 1;
  return Found;
}

std::optional<Tensors::Order>
Tensors::levels(const Tensor &Of, PathCondition Path, unsigned Depth) {
  const Integer Rank = Path.valueOf(Of.Rank).value_or(-1);
  if (Rank < 0 || Rank > threshold::Rank || Of.Type->ByteStrides ||
      Depth > threshold::ViewsForOrder)
    return std::nullopt;
  Order Found = to_vector_of<Integer, 0>(
      reverse(seq<int64_t>(1, static_cast<int64_t>(Rank) + 1)));
  if (Path.decides(Of.Dense) == true)
    return Found;
  if (!Of.Levels.empty())
    return Of.Levels;
  if (Path.decides(Of.ChannelsLast) == true && Rank >= 4) {
    // The channels go innermost, and the batch stays outermost.
    std::rotate(Found.begin() + 1, Found.end() - 1, Found.end());
    return Found;
  }
  if (Of.How == How::Like && Of.KeepsOrder)
    return levelsOfCopy(Of, Path, Depth);
  if (!Of.isView())
    return std::nullopt;

  const std::optional<Order> Parents =
      Of.Steps.empty() ? levels(*Of.Parent, Path, Depth + 1) : std::nullopt;
  if (!Parents && Of.Steps.empty())
    return std::nullopt;
  // Slices of dimensions that overlap can overtake each other.
  const bool Overlaps = Parents && any_of(*Parents, [&](Integer Each) {
                          return Each > 1 && count(*Parents, Each) > 1;
                        });
  Order Exact;
  for (const auto [Dimension, Level] : enumerate(Found)) {
    const Term Step = stride(Of, Dimension, Path);
    if (size(Of, Dimension, Path).is(1) || Step.constant())
      Exact.push_back(Step.constant().value_or(1));
  }
  if (Exact.size() == Found.size())
    return Exact;
  if (!Parents || Overlaps)
    return std::nullopt;
  for (const auto [Dimension, Level] : enumerate(Found)) {
    const auto [Kind, From] = sourceOf(Of, Dimension, Path);
    if (Kind == DimensionSource::Unknown || From < 0 ||
        From >= std::ssize(*Parents))
      return std::nullopt;
    Level = Kind == DimensionSource::Inserted ? 1 : (*Parents)[From];
  }
  return Found;
}

bool Tensors::hasKnownStrides(const Tensor &Of, PathCondition Path) {
  const Tensor *At = &Of;
  while (At->isView() && At->Steps.empty() && Path.decides(At->Dense) != true &&
         sourceOf(*At, 0, Path).Kind != DimensionSource::Unknown)
    At = At->Parent;
  return !At->Steps.empty() || levels(*At, Path);
}

std::optional<SmallVector<Term, 4>> Tensors::strides(const Tensor &Of,
                                                     PathCondition Path) {
  if (!Path.valueOf(Of.Rank) || !hasKnownStrides(Of, Path))
    return std::nullopt;
  std::optional<SmallVector<Term, 4>> Found = sizes(Of, Path);
  if (Found)
    for (const auto [Dimension, Each] : enumerate(*Found))
      Each = stride(Of, Dimension, Path);
  return Found;
}

bool Tensors::isPacked(const Tensor &Of, PathCondition Path) {
  const auto Steps = strides(Of, Path);
  return Steps && all_of(enumerate(*Steps), [&](const auto &Each) {
           const auto [Dimension, Step] = Each;
           return Path.valueOf(size(Of, Dimension, Path)) == 1 ||
                  Path.decides(
                      equals(Step, packedStride(Of, Dimension, Steps->size(),
                                                Path))) == true;
         });
}

} // namespace cuda_tidy::domain
