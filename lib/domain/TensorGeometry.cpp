// The sizes and strides of tensors, and the axioms that tie them together.

#include "domain/Tensor.h"

#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::domain {

using How = Tensor::Derivation;
using Role = SymbolInfo::Role;

static int64_t normalised(int64_t Dimension, const Tensor &Of,
                          PathCondition Path) {
  const std::optional<Integer> Rank = Path.valueOf(Of.Rank);
  return Dimension < 0 && Rank && Dimension + *Rank >= 0
             ? Dimension + static_cast<int64_t>(*Rank)
             : Dimension;
}

using Source = DimensionSource;

static Source sourceAfterMove(const Tensor &Of, int64_t Dimension,
                              PathCondition Path) {
  if (!Path.valueOf(Of.Rank))
    return {};
  const int64_t From = normalised(Of.Dimensions[0], Of, Path),
                To = normalised(Of.Dimensions[1], Of, Path);
  const int64_t AmongOthers = Dimension - (Dimension > To);
  return {Source::Inherited,
          Dimension == To ? From : AmongOthers + (AmongOthers >= From)};
}

Source sourceOf(const Tensor &Of, int64_t Dimension, PathCondition Path) {
  if (!Of.Parent || !Of.Operands.empty() || !Of.Shape.empty() ||
      Of.How == How::View || Of.How == How::Reshape || Of.How == How::Restride)
    return {};
  if (!Of.isView())
    return {Source::Inherited, Dimension};
  if (Of.How == How::Move)
    return sourceAfterMove(Of, Dimension, Path);
  if (Of.How == How::Permute)
    return Dimension >= 0 && Dimension < std::ssize(Of.Dimensions)
               ? Source{Source::Inherited, Of.Dimensions[Dimension]}
               : Source{};

  SmallVector<int64_t, 2> Named;
  for (int64_t Each : Of.Dimensions)
    Named.push_back(
        normalised(Each, Of.How == How::Unsqueeze ? Of : *Of.Parent, Path));
  // Without the rank, a count from the end cannot be compared with one from the
  // start.
  if (Of.How == How::Select && Named[0] == 0 && Dimension < 0)
    return {Source::Inherited, Dimension};
  if (any_of(Named,
             [&](int64_t Each) { return (Each < 0) != (Dimension < 0); }))
    return {};
  const int64_t Beyond =
      Dimension < 0 ? -(Dimension <= Named[0]) : int64_t(Dimension >= Named[0]);
  if (Of.How == How::Select)
    return {Source::Inherited, Dimension + Beyond};
  if (Of.How == How::Unsqueeze)
    return Dimension == Named[0]
               ? Source{Source::Inserted}
               : Source{Source::Inherited, Dimension - Beyond};
  if (Of.How == How::Slice)
    return {Dimension == Named[0] ? Source::Changed : Source::Inherited,
            Dimension};
  return {Source::Inherited, Dimension == Named[0]   ? Named[1]
                             : Dimension == Named[1] ? Named[0]
                                                     : Dimension};
}

Term Tensors::ownSymbol(const Tensor &Of, Role Is, int64_t Dimension) {
  Term &Slot = Is == Role::Total
                   ? Of.Total
                   : (Is == Role::Size ? Of.Sizes : Of.Strides)[Dimension];
  if (Slot)
    return Slot;
  const bool Free = Of.How == How::Input ||
                    (Is == Role::Stride && Of.base().How != How::Unknown);
  return Slot = Owner.symbol({0, threshold::Elements},
                             Free ? Provenance::Input : Provenance::Estimate,
                             {.Is = Is, .Of = &Of});
}

Term Tensors::size(const Tensor &Of, int64_t Dimension, PathCondition Path) {
  Dimension = normalised(Dimension, Of, Path);
  if (Dimension >= 0 && Dimension < std::ssize(Of.Shape) && Of.Shape[Dimension])
    return Of.Shape[Dimension];
  const Source From = sourceOf(Of, Dimension, Path);
  if (From.Kind == Source::Inherited)
    return size(*Of.Parent, From.Dimension, Path);
  if (From.Kind == Source::Inserted)
    return Owner.Terms.number(1);
  if (From.Kind == Source::Changed && Of.Length)
    return Of.Length;
  return ownSymbol(Of, Role::Size, Dimension);
}

std::optional<SmallVector<Term, 4>> Tensors::sizes(const Tensor &Of,
                                                   PathCondition Path) {
  const std::optional<Integer> Rank = Path.valueOf(Of.Rank);
  if (!Rank || *Rank < 0 || *Rank > threshold::Rank)
    return std::nullopt;
  SmallVector<Term, 4> Found;
  for (int64_t Dimension = 0; Dimension < *Rank; ++Dimension)
    Found.push_back(size(Of, Dimension, Path));
  return Found;
}

Term Tensors::packedStride(const Tensor &Of, int64_t Dimension, int64_t Rank,
                           PathCondition Path) {
  Term Product = Owner.Terms.number(1);
  for (int64_t Inner = Dimension + 1; Inner < Rank; ++Inner)
    Product = Product * size(Of, Inner, Path);
  return Product;
}

Term Tensors::stride(const Tensor &Of, int64_t Dimension, PathCondition Path) {
  Dimension = normalised(Dimension, Of, Path);
  const std::optional<Integer> Rank = Path.valueOf(Of.Rank);
  const bool Innermost = Dimension == -1 || Rank == Dimension + 1;
  if (Innermost && Of.Type->UnitInnerStride)
    return Owner.Terms.number(1);
  if (!Of.Type->ByteStrides && Path.decides(Of.Dense) == true) {
    if (Innermost)
      return Owner.Terms.number(1);
    if (Rank && Dimension >= 0)
      return packedStride(Of, Dimension, static_cast<int64_t>(*Rank), Path);
  }
  if (Dimension >= 0 && Dimension < std::ssize(Of.Steps))
    return Of.Steps[Dimension];
  if (Rank && Dimension >= 0 && Dimension < *Rank &&
      (Of.How == How::Like || Path.decides(Of.ChannelsLast) == true))
    if (const std::optional<Order> Levels = levels(Of, Path)) {
      Term Packed = Owner.Terms.number(1);
      for (const auto [Other, Level] : enumerate(*Levels))
        if (Level < (*Levels)[Dimension])
          Packed = Packed * size(Of, Other, Path);
      return Of.IsCopy ? select(*Of.IsCopy, Packed,
                                stride(*Of.Parent, Dimension, Path))
                       : Packed;
    }
  if (Of.How == How::Convert)
    return stride(*Of.Parent, Dimension, Path);
  if (Innermost && (Of.How == How::View || Of.How == How::Reshape))
    return Of.IsRetyped ? Owner.Terms.number(1) : stride(*Of.Parent, -1, Path);
  if (Of.isView()) {
    const Source From = sourceOf(Of, Dimension, Path);
    if (From.Kind == Source::Inherited)
      return stride(*Of.Parent, From.Dimension, Path);
    if (From.Kind == Source::Changed)
      return stride(*Of.Parent, From.Dimension, Path) * Of.Step;
  }
  return ownSymbol(Of, Role::Stride, Dimension);
}

Term Tensors::total(const Tensor &Of, PathCondition Path) {
  const bool Resized =
      Of.How == How::Slice || Of.How == How::Select || Of.How == How::Restride;
  const bool IsReshaped = Of.IsRetyped || !Of.Operands.empty();
  if (Of.Parent && !Resized && !IsReshaped)
    return total(*Of.Parent, Path);
  const std::optional<Integer> Rank = Path.valueOf(Of.Rank);
  if (Rank && (Resized || !Of.Shape.empty() || Of.Rank.is(0)))
    return packedStride(Of, -1, static_cast<int64_t>(*Rank), Path);
  if (Of.IsRetyped && elementBytes(Of, Path) && elementBytes(*Of.Parent, Path))
    return total(*Of.Parent, Path) * elementBytes(*Of.Parent, Path) /
           Owner.Terms.number(elementBytes(Of, Path));
  return ownSymbol(Of, Role::Total, 0);
}

void Tensors::addSizeAxioms(const Tensor &Of, std::vector<Condition> &Axioms) {
  if (Of.Sizes.empty())
    return;
  Term Leading = Owner.Terms.number(1), Trailing = Leading;
  for (const auto &[Dimension, Size] : Of.Sizes) {
    Term &Side = Dimension < 0 ? Trailing : Leading;
    Side = Side * Size;
    for (const auto &[FromStart, Same] : Of.Sizes)
      if (Dimension < 0 && FromStart >= 0 && Of.RankRead)
        Axioms.push_back(implies(equals(Of.Rank, FromStart - Dimension),
                                 equals(Size, Same)));
  }
  if (Of.Parent && !Of.Total)
    return;

  // Empty tensors are left out: their other sizes can be anything.
  const Term Total = total(Of, {});
  const int64_t First = Of.Sizes.begin()->first,
                Last = Of.Sizes.rbegin()->first;
  if (First < 0 && Last >= 0 && Of.RankRead)
    Axioms.push_back(
        Total >= Leading && Total >= Trailing &&
        implies(Of.Rank >= Last + 1 - First, Total >= Leading * Trailing));
  else
    Axioms.push_back(Total >= Leading * Trailing);
  if (First == 0 && Last + 1 == std::ssize(Of.Sizes) &&
      (Of.RankRead || Of.Rank.constant()))
    Axioms.push_back(
        implies(equals(Of.Rank, Last + 1), equals(Total, Leading)));
}

std::vector<Condition> Tensors::sizeAxioms() {
  std::vector<Condition> Axioms;
  // Twice, so that a size asked of one tensor reaches the next but one.
  for (int Round = 0; Round < 2; ++Round) {
    Axioms.clear();
    for (const auto &[Left, Right, Holds] : EqualSizes) {
      Condition Same = equals(total(*Left, {}), total(*Right, {}));
      for (const Tensor *Side : {Left, Right})
        for (const Tensor *At = Side; At; At = At->Parent)
          for (int64_t Dimension : to_vector(make_first_range(At->Sizes)))
            Same = Same && equals(size(*Left, Dimension, {}),
                                  size(*Right, Dimension, {}));
      Axioms.push_back(implies(Holds, Same));
    }
  }
  for (const Tensor *Each : All)
    addSizeAxioms(*Each, Axioms);
  return Axioms;
}

std::vector<Condition> Tensors::strideAxioms(const Tensor &Of,
                                             PathCondition Path) {
  std::vector<Condition> Axioms;
  for (const Tensor *At = &Of; At; At = At->Parent) {
    const std::optional<Integer> Rank = Path.valueOf(At->Rank);
    if (!Rank || At->Type->ByteStrides)
      continue;
    for (const auto &[Dimension, Symbol] : std::map(At->Strides))
      Axioms.push_back(equals(Symbol, stride(*At, Dimension, Path)));
    for (const auto &[Dimension, Symbol] : std::map(At->Sizes))
      Axioms.push_back(equals(Symbol, size(*At, Dimension, Path)));
    // The innermost dimension of a copy is that of its source.
    if (At->How == How::Like && At->KeepsOrder && At->Operands.empty())
      Axioms.push_back(implies(equals(stride(*At->Parent, -1, Path), 1),
                               equals(stride(*At, -1, Path), 1)));
    for (int64_t Dimension = 0; At != &Of && Dimension < *Rank; ++Dimension)
      Axioms.push_back(implies(
          At->Dense, equals(stride(*At, Dimension, Path),
                            packedStride(*At, Dimension,
                                         static_cast<int64_t>(*Rank), Path))));
  }
  for (const auto &[Left, Right, Holds] : EqualStrides) {
    Condition Same = select(Left->Dense, Right->Dense, !Right->Dense) &&
                     select(Left->Gapless, Right->Gapless, !Right->Gapless);
    if (Left == &Of || Right == &Of)
      for (int64_t Dimension = 0; Dimension < Path.valueOf(Of.Rank);
           ++Dimension)
        Same = Same && equals(stride(*Left, Dimension, Path),
                              stride(*Right, Dimension, Path));
    Axioms.push_back(implies(Holds, Same));
  }
  return Axioms;
}

} // namespace cuda_tidy::domain
