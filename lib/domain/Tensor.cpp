// How each operation decides a tensor's layout. TensorGeometry.cpp has sizes
// and strides.

#include "domain/Tensor.h"

#include "domain/Thresholds.h"

using namespace llvm;

namespace cuda_tidy::domain {

using How = Tensor::Derivation;

bool Tensor::isView() const {
  using enum Derivation;
  return isPermutation() ||
         is_contained({Slice, Select, Unsqueeze, View, Reshape, Restride}, How);
}

bool Tensor::isPermutation() const {
  using enum Derivation;
  return is_contained({Transpose, Permute, Move}, How);
}

const Tensor *Tensor::breakingView() const {
  // A copy keeps the order of the dimensions, but not the gaps.
  bool IsCopied = false;
  for (const Tensor *At = this;; At = At->Parent) {
    const bool Reorders = At->isPermutation() ||
                          (At->How == Derivation::Restride && !At->IsExpanded);
    if (IsCopied ? Reorders : At->breaksDensity())
      return At;
    IsCopied |= At->How == Derivation::Like;
    if (!At->isView() && At->How != Derivation::Like &&
        At->How != Derivation::Convert)
      return nullptr;
  }
}

bool Tensor::breaksDensity() const {
  return isPermutation() || How == Derivation::Restride ||
         ((How == Derivation::Slice || How == Derivation::Select) &&
          !KeepsRows);
}

Condition Tensors::layoutFlag(const Tensor &Of) {
  if (Of.Type->AlwaysDense)
    return Owner.Terms.truth(true);
  const Tensor *First = &Of;
  while (First->Parent && !First->breaksDensity())
    First = First->Parent;
  return Owner.symbol({0, 1},
                      First->How == How::Unknown ? Provenance::Unknown
                                                 : Provenance::Input,
                      {.Is = SymbolInfo::Role::Layout, .Of = &Of}) >= 1;
}

const Tensor &Tensors::fromOutside(const kb::TensorType &Type,
                                   const Origin &From, const Tensor *General) {
  Tensor &New = *Owner.make<Tensor>();
  All.push_back(&New);
  // Members and globals are laid out by code that is not on this path.
  New.How = From.Source == Provenance::Input && !From.Private ? How::Input
                                                              : How::Unknown;
  New.Type = &Type;
  New.From = &From;
  New.Rank = Type.Rank ? Owner.Terms.number(*Type.Rank)
                       : Owner.symbol({0, threshold::Rank}, Provenance::Input,
                                      {.Of = &New});
  New.Dense = layoutFlag(New);
  New.ChannelsLast =
      Type.AlwaysDense ? Owner.Terms.truth(false) : layoutFlag(New);
  New.Gapless = Type.AlwaysGapless ? Owner.Terms.truth(true) : layoutFlag(New);
  if (General) {
    New.Dense = New.Dense || General->Dense;
    New.ChannelsLast = New.ChannelsLast || General->ChannelsLast;
    New.Gapless = New.Gapless || General->Gapless;
  }
  New.Gapless = New.Gapless || New.Dense || New.ChannelsLast;
  New.Ordered = New.Dense || layoutFlag(New) || New.Rank <= 1;
  New.Defined = Owner.Terms.flag(Provenance::Input);
  return New;
}

static Term rankAfter(const Tensor &Draft, Arena &Owner) {
  if (Draft.Rank)
    return Draft.Rank;
  switch (Draft.How) {
  case How::Select:
    return Draft.Parent->Rank - 1;
  case How::Unsqueeze:
    return Draft.Parent->Rank + 1;
  case How::Permute:
    return Owner.Terms.number(Draft.Dimensions.size());
  case How::Unknown:
  case How::Fresh:
  case How::View:
  case How::Reshape:
  case How::Restride:
    if (!Draft.Shape.empty())
      return Owner.Terms.number(Draft.Shape.size());
    if (Draft.How != How::Fresh || !Draft.Parent)
      return Owner.symbol({0, threshold::Rank}, Provenance::Input);
    [[fallthrough]];
  default:
    return Draft.Parent->Rank;
  }
}

const Tensor &Tensors::derive(Tensor Draft, Term Format, PathCondition Path) {
  Tensor &New = *Owner.make(std::move(Draft));
  All.push_back(&New);
  New.Rank = rankAfter(New, Owner);
  New.Defined = Owner.Terms.truth(true);
  deriveLayout(New, Format, Path);
  if (New.How == How::Like && !New.Dense.isTrue()) {
    New.Levels = levels(New, Path).value_or(Order());
    New.IsOrderLost = New.Levels.empty() && New.KeepsOrder &&
                      Path.valueOf(New.Rank) &&
                      hasKnownStrides(*New.Parent, Path);
  }
  New.IsOrderLost |=
      New.Parent && New.Parent->IsOrderLost && !New.Dense.isTrue();
  if (!New.Dense.isTrue() && isPacked(New, Path))
    New.Dense = Owner.Terms.truth(true);
  New.Gapless = New.Gapless || New.Dense || New.ChannelsLast;
  New.Ordered = New.Ordered || New.Dense;
  return New;
}

const Tensor &Tensors::piece(const Tensor &Any, int64_t Index) {
  const auto &[By, Numbers, Path] = *Any.Pieces;
  const Term Size = size(*Any.Parent, Any.Dimensions[0], Path);
  const Term Zero = Owner.Terms.number(0);
  const int64_t Count = Numbers.size();
  Term Length;
  using Cut = Partition::Kind;
  if (By == Cut::Sections) {
    Length = Size / Numbers[0] + asTerm(Size % Numbers[0] >= Index + 1);
  } else if (By == Cut::Positions && Index <= Count) {
    const Term End = Index == Count ? Size : minimum(Numbers[Index], Size);
    Length = Index == 0 ? End : maximum(End - Numbers[Index - 1], Zero);
  } else if (By == Cut::Lengths && Index < Count) {
    Length = Numbers[Index];
  } else if (By == Cut::Length) {
    Length = minimum(Numbers[0], Size - Numbers[0] * Index);
  }
  auto &New = const_cast<Tensor &>(derive({.How = How::Slice,
                                           .Type = Any.Type,
                                           .Parent = Any.Parent,
                                           .Site = Any.Site,
                                           .Receiver = Any.Receiver,
                                           .Where = Any.Where,
                                           .Dimensions = Any.Dimensions,
                                           .Length = Length,
                                           .Step = Any.Step,
                                           .TypedAs = Any.TypedAs},
                                          {}, Path));
  // A check in a loop over the pieces covers each.
  New.Dense = New.Dense || Any.Dense;
  New.Gapless = New.Gapless || Any.Gapless;
  return New;
}

Term Tensors::dtype(const Tensor &Of) {
  Term &Code = Of.typeOwner().Dtype;
  if (!Code)
    Code = Owner.symbol({0, threshold::Dtypes}, Provenance::Input);
  return Code;
}

const kb::Dtype *Tensors::knownDtype(const Tensor &Of,
                                     PathCondition Path) const {
  const Term Code = Of.typeOwner().Dtype;
  const auto Found =
      Dtypes.find(Code ? Path.valueOf(Code).value_or(-1) : Integer(-1));
  return Found == Dtypes.end() ? nullptr : Found->second;
}

int64_t Tensors::elementBytes(const Tensor &Of, PathCondition Path) const {
  const kb::Dtype *Known = knownDtype(Of, Path);
  return Known ? Known->Bytes : 0;
}

void Tensors::deriveLike(Tensor &New, Condition Rows, Condition Channels) {
  const Tensor &Old = *New.Parent;
  const Condition Kept = !Rows && !Channels;
  // Two dimensions with a unit inner stride can only be in order.
  Condition Ordered = Old.Ordered;
  if (const auto Inner = Old.Strides.find(Old.Strides.count(1) ? 1 : -1);
      Inner != Old.Strides.end())
    Ordered = Ordered || (Old.Rank <= 2 && equals(Inner->second, 1));
  // The parent decides the order, unless it is broadcast.
  Condition Others = Owner.Terms.truth(true);
  for (const Tensor *Each : New.Operands)
    if (Each && Each != &Old)
      Others = Others && Each->Ordered;
  if (!Others.isTrue())
    Ordered = Ordered && (Others || Owner.Terms.flag(Provenance::Unknown));
  New.Dense = Rows || (Kept && Ordered);
  New.ChannelsLast = Channels || (Kept && Old.ChannelsLast);
  New.Gapless = Owner.Terms.truth(true);
  if (New.IsCopy) {
    New.Ordered = New.Dense;
    New.Dense = (!Channels && Old.Dense) || (*New.IsCopy && New.Dense);
    New.Gapless = Old.Gapless || *New.IsCopy;
  }
}

void Tensors::deriveLayout(Tensor &New, Term Format, PathCondition Path) {
  const Condition Yes = Owner.Terms.truth(true), No = !Yes;
  New.Dense = New.ChannelsLast = New.Gapless = New.Ordered = No;
  const bool Inherits = New.How == How::Like || New.How == How::Convert;
  if (!Format)
    Format = Owner.Terms.number(Inherits ? Preserve : Contiguous);
  const Condition Rows = equals(Format, Contiguous);
  const Condition Channels = Format >= ChannelsLast;
  New.KeepsOrder = (!Rows && !Channels).isTrue();
  if (New.How == How::Fresh || New.How == How::DenseCopy) {
    New.Dense = !Channels;
    New.ChannelsLast = Channels;
    New.Gapless = Yes;
    return;
  }

  if (New.How == How::Unknown) {
    New.Dense = layoutFlag(New);
    New.ChannelsLast = layoutFlag(New);
    New.Gapless = layoutFlag(New);
    New.Ordered = layoutFlag(New);
    return;
  }

  const Tensor &Old = *New.Parent;
  New.KeepsRows =
      !New.Dimensions.empty() && (!New.Step || New.Step.is(1)) &&
      (New.Dimensions[0] == 0 || Path.valueOf(Old.Rank) == -New.Dimensions[0]);
  switch (New.How) {
  case How::Like:
    return deriveLike(New, Rows, Channels);
  case How::Convert:
    // A strided tensor that looks like the wanted format is returned as it is.
    New.Dense = (!Channels && Old.Dense) || (Rows && Old.ChannelsLast);
    New.ChannelsLast = (!Rows && Old.ChannelsLast) || (Channels && Old.Dense);
    New.Gapless = Old.Gapless;
    New.Ordered = !Channels && Old.Ordered;
    break;
  case How::Transpose:
    New.Gapless = Old.Gapless;
    if (Old.How == How::Transpose &&
        std::is_permutation(New.Dimensions.begin(), New.Dimensions.end(),
                            Old.Dimensions.begin()))
      New.Dense = Old.Parent->Dense;
    break;
  case How::Move:
    New.Gapless = Old.Gapless;
    break;
  case How::Permute: {
    New.Gapless = Old.Gapless;
    const auto Is = [&](ArrayRef<int64_t> Order) {
      return Order == ArrayRef(New.Dimensions);
    };
    if (Is({0, 2, 3, 1}) || Is({0, 2, 3, 4, 1}))
      New.Dense = Old.ChannelsLast;
    else if (Is({0, 3, 1, 2}) || Is({0, 4, 1, 2, 3}))
      New.ChannelsLast = Old.Dense;
    break;
  }
  case How::Slice:
    if (New.KeepsRows) {
      New.Dense = Old.Dense;
      New.ChannelsLast = Old.ChannelsLast;
    }
    New.Ordered = Old.Ordered;
    break;
  case How::Select:
    if (New.KeepsRows)
      New.Dense = Old.Dense;
    New.Ordered = Old.Ordered || New.Rank <= 1;
    break;
  case How::Restride:
    New.Ordered =
        New.IsExpanded ? Old.Ordered : Owner.Terms.flag(Provenance::Unknown);
    break;
  default:
    New.Dense = Old.Dense;
    New.Gapless = Old.Gapless;
    New.Ordered = Old.Ordered || New.Rank <= 1;
    break;
  }
  // Whatever the operation, the result may turn out dense when it is tested.
  if (!New.Dense.isTrue()) {
    New.Dense = New.Dense || layoutFlag(New);
    New.ChannelsLast = New.ChannelsLast || layoutFlag(New);
    New.Gapless = New.Gapless || layoutFlag(New);
  }
}

Condition Tensors::relation(std::vector<Relation> &Earlier, const Tensor &Left,
                            const Tensor &Right) {
  if (&Left == &Right)
    return Owner.Terms.truth(true);
  for (const Relation &Each : Earlier)
    if (std::minmax(Each.Left, Each.Right) ==
        std::minmax<const Tensor *>(&Left, &Right))
      return Each.Holds;
  return Earlier.emplace_back(Relation{&Left, &Right, layoutFlag(Left)}).Holds;
}

Condition Tensors::sameSizes(const Tensor &Left, const Tensor &Right) {
  return relation(EqualSizes, Left, Right) && equals(Left.Rank, Right.Rank);
}

Condition Tensors::sameStrides(const Tensor &Left, const Tensor &Right) {
  return relation(EqualStrides, Left, Right) && equals(Left.Rank, Right.Rank);
}

} // namespace cuda_tidy::domain
