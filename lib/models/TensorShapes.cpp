// The effects that view a tensor's memory under another shape.

#include "models/Effects.h"
#include "models/TensorCall.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

using Shape = TensorCall::Shape;

/// The strides under which the same elements have a new shape. Dimensions that
/// follow each other without a gap form a run, and each run has to become a
/// whole number of new dimensions. Nothing if the terms do not show that.
std::optional<Shape> viewStrides(ArrayRef<Term> Sizes, ArrayRef<Term> Strides,
                                 ArrayRef<Term> Wanted, Term One) {
  struct Run {
    Term Length, Stride;
  };
  SmallVector<Run, 4> Runs;
  for (const size_t At : reverse(seq(Sizes.size()))) {
    if (Sizes[At].is(1))
      continue;
    if (!Runs.empty() && Strides[At] == Runs.back().Length * Runs.back().Stride)
      Runs.back().Length = Runs.back().Length * Sizes[At];
    else
      Runs.push_back({Sizes[At], Strides[At]});
  }
  Shape Found(Wanted.size(), One);
  ArrayRef Left(Runs);
  Term Covered = One;
  for (const size_t At : reverse(seq(Wanted.size()))) {
    if (Left.empty() || Wanted[At].is(1))
      continue;
    Found[At] = Covered * Left[0].Stride;
    Covered = Covered * Wanted[At];
    if (Covered == Left[0].Length) {
      Left = Left.drop_front();
      Covered = One;
    }
  }
  return Left.empty() ? std::optional(Found) : std::nullopt;
}

bool areConstant(ArrayRef<Term> All) {
  return all_of(All, [](Term Each) { return Each.constant().has_value(); });
}

class TensorShapes : TensorCall {
public:
  using TensorCall::TensorCall;

  const Value *apply() {
    return transform([&](const Tensor &Self) -> const Tensor * {
      if (tensor("model") == &Self)
        return &Self;
      Tensor Draft{.How = How::View, .Parent = &Self};
      switch (Contract.Does) {
      case Effect::Restride:
        return argument("stride") ? listStrides(Self) : expand(Self);
      case Effect::Unfold:
        return unfold(Self);
      case Effect::Diagonal:
        return diagonal(Self);
      case Effect::Flatten:
        return flatten(Self);
      case Effect::Squeeze:
        return squeeze(Self);
      case Effect::SplitElements:
        return splitElements(Self);
      case Effect::JoinElements:
        return joinElements(Self);
      case Effect::Reshape:
        Draft.How = How::Reshape;
        break;
      default:
        if (const Term Dtype = dtype())
          return retype(Self, Dtype);
      }
      takeShape(Draft);
      return argument("dim") ? unflatten(Draft) : reshape(Draft);
    });
  }

private:
  Term product(ArrayRef<Term> Sizes) const {
    Term Found = Terms.number(1);
    for (const Term Each : Sizes)
      Found = Each.is(-1) ? Found : Found * Each;
    return Found;
  }

  /// A size of -1 takes what the others leave.
  void inferSize(MutableArrayRef<Term> Sizes, function_ref<Term()> Total) {
    for (Term &Each : Sizes)
      if (Each.is(-1))
        Each = Total() / product(Sizes);
  }

  const Tensor *withShape(Tensor Draft, Shape Sizes, Shape Strides = {}) {
    Draft.Rank = Terms.number(Sizes.size());
    Draft.Shape = std::move(Sizes);
    Draft.Steps = std::move(Strides);
    return Draft.How == How::Restride || Draft.IsRetyped ? make(Draft)
                                                         : reshape(Draft);
  }

  /// A reshape copies where no view has the shape.
  const Tensor *reshape(Tensor Draft) {
    const Tensor &Self = *Draft.Parent;
    inferSize(Draft.Shape, [&] { return Geometry.total(Self, path()); });
    if (path().decides(Self.Dense) == true)
      return make(Draft);
    if (const auto Strides = Geometry.strides(Self, path());
        Strides && !Draft.Shape.empty()) {
      const Shape Sizes = *Geometry.sizes(Self, path());
      if (auto Steps =
              viewStrides(Sizes, *Strides, Draft.Shape, Terms.number(1))) {
        Draft.Steps = std::move(*Steps);
        return make(Draft);
      }
      if (Draft.How == How::Reshape && areConstant(Sizes) &&
          areConstant(*Strides) && areConstant(Draft.Shape))
        return copyAs(Self, Draft.Shape);
    }
    // Reshaping a tensor that is known not to be dense nearly always copies it.
    const bool IsStrided =
        Self.breakingView() || path().decides(Self.ChannelsLast) == true;
    return Draft.How == How::Reshape && IsStrided ? nullptr : make(Draft);
  }

  const Tensor *copyAs(const Tensor &Self, Shape Sizes) {
    Running.Record.handOver(hold(&Self), Use.At, /*Escapes=*/false);
    return make({.How = How::Fresh,
                 .Type = Self.Type,
                 .Computed = true,
                 .Shape = std::move(Sizes),
                 .TypedAs = &Self});
  }

  const Tensor *flatten(const Tensor &Self) {
    const Tensor Draft{.How = How::Reshape, .Parent = &Self};
    if (constant("start") == 0 && constant("end") == -1) {
      Shape Flat{Geometry.total(Self, path())};
      return constant("dense") && path().decides(Self.Dense) != true
                 ? copyAs(Self, std::move(Flat))
                 : withShape(Draft, std::move(Flat));
    }
    const auto Start = dimension("start", Self), End = dimension("end", Self);
    std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    if (!Sizes || !Start || !End || *Start > *End)
      return reshape(Draft);
    (*Sizes)[*Start] =
        product(ArrayRef(*Sizes).slice(*Start, *End - *Start + 1));
    Sizes->erase(Sizes->begin() + *Start + 1, Sizes->begin() + *End + 1);
    return withShape(Draft, std::move(*Sizes));
  }

  const Tensor *unflatten(const Tensor &Listed) {
    const Tensor &Self = *Listed.Parent;
    const Tensor Draft{.How = How::View, .Parent = &Self};
    const std::optional<int64_t> Dimension = dimension("dim", Self);
    std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    if (!Sizes || !Dimension || Listed.Shape.empty())
      return make(Draft);
    Shape Parts = Listed.Shape;
    inferSize(Parts, [&] { return (*Sizes)[*Dimension]; });
    Sizes->insert(Sizes->erase(Sizes->begin() + *Dimension), Parts.begin(),
                  Parts.end());
    return withShape(Draft, std::move(*Sizes));
  }

  const Tensor *squeeze(const Tensor &Self) {
    const Tensor Draft{.How = How::View, .Parent = &Self};
    const std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    const auto Named = Sizes ? dimensions("dim", Sizes->size()) : std::nullopt;
    if (!Sizes || (argument("dim") && !Named))
      return make(Draft);
    Shape Kept;
    for (const auto [Dimension, Size] : enumerate(*Sizes)) {
      const std::optional<bool> Goes =
          Named && !is_contained(*Named, int64_t(Dimension))
              ? false
              : path().decides(equals(Size, 1));
      if (!Goes)
        return make(Draft);
      if (!*Goes)
        Kept.push_back(Size);
    }
    return Kept == *Sizes ? &Self : withShape(Draft, std::move(Kept));
  }

  /// The last dimension takes up the change in the size of an element.
  const Tensor *retype(const Tensor &Self, Term Dtype) {
    Tensor Draft{
        .How = How::View, .Parent = &Self, .IsRetyped = true, .Dtype = Dtype};
    Draft.Rank = Self.Rank;
    const int64_t Old = Geometry.elementBytes(Self, path()),
                  New = Geometry.elementBytes(Draft, path());
    std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    if (!Sizes || Sizes->empty())
      return make(Draft);
    Shape Strides = Geometry.strides(Self, path()).value_or(Shape());
    if (!Old || !New) {
      Sizes->back() =
          Mem.Owner.symbol({0, threshold::Elements}, Provenance::Estimate);
      return withShape(Draft, std::move(*Sizes));
    }
    const auto Rescale = [&](Term &Count) {
      Count = Count * Old / Terms.number(New);
    };
    Rescale(Sizes->back());
    if (!Strides.empty() && Old != New) {
      for_each(Strides, Rescale);
      Strides.back() = Terms.number(1);
    }
    return withShape(Draft, std::move(*Sizes), std::move(Strides));
  }

  /// The first with these traits, or null.
  Term dtypeLike(kb::Dtype Wanted) const {
    for (const auto &[Code, Each] : Geometry.Dtypes)
      if (*Each == Wanted)
        return Terms.number(Code);
    return {};
  }

  /// Each complex number becomes two real ones, in a new last dimension. With
  /// "drops", only one of the two is kept.
  const Tensor *splitElements(const Tensor &Self) {
    const kb::Dtype *Known = Geometry.knownDtype(Self, path());
    if (constant("drops") && (!Known || !Known->IsComplex))
      return Known ? &Self : nullptr;
    Tensor Draft{.How = How::View,
                 .Parent = &Self,
                 .IsRetyped = true,
                 .Rank = Self.Rank + 1,
                 .Dtype = dtypeLike({.Bytes = Known ? Known->Bytes / 2 : 0,
                                     .IsFloating = true})};
    std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    Shape Strides = Geometry.strides(Self, path()).value_or(Shape());
    for (Term &Each : Strides)
      Each = Each * 2;
    if (!Strides.empty())
      Strides.push_back(Terms.number(1));
    if (Sizes)
      Sizes->push_back(Terms.number(2));
    const Tensor *Pairs =
        Sizes ? withShape(Draft, *Sizes, std::move(Strides)) : make(Draft);
    return constant("drops")
               ? make({.How = How::Select, .Parent = Pairs, .Dimensions = {-1}})
               : Pairs;
  }

  const Tensor *joinElements(const Tensor &Self) {
    const Tensor Draft{
        .How = How::View,
        .Parent = &Self,
        .IsRetyped = true,
        .Rank = Self.Rank - 1,
        .Dtype = dtypeLike({.Bytes = Geometry.elementBytes(Self, path()) * 2,
                            .IsComplex = true})};
    std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    if (!Sizes || Sizes->empty())
      return make(Draft);
    Sizes->pop_back();
    Shape Strides = Geometry.strides(Self, path()).value_or(Shape());
    Strides.truncate(std::min(Strides.size(), Sizes->size()));
    for (Term &Each : Strides)
      Each = Each / Terms.number(2);
    return withShape(Draft, std::move(*Sizes), std::move(Strides));
  }

  const Tensor *listStrides(const Tensor &Self) {
    const auto Sizes = items(value("size")), Strides = items(value("stride"));
    return Sizes && Strides && Sizes->size() == Strides->size()
               ? withShape({.How = How::Restride, .Parent = &Self}, *Sizes,
                           *Strides)
               : nullptr;
  }

  /// New dimensions come first, and those of one entry may grow.
  const Tensor *expand(const Tensor &Self) {
    Tensor Draft{.How = How::Restride, .Parent = &Self, .IsExpanded = true};
    takeShape(Draft);
    const auto IsKept = [](Term Size) { return Size.is(-1); };
    if (!Draft.Shape.empty() && all_of(Draft.Shape, IsKept))
      return &Self;
    const std::optional<Shape> Before = Geometry.sizes(Self, path());
    if (!Before || Before->size() > Draft.Shape.size()) {
      std::ranges::replace(Draft.Shape, Terms.number(-1), Term());
      return make(Draft);
    }
    const size_t Added = Draft.Shape.size() - Before->size();
    Draft.Steps.assign(Added, Terms.number(0));
    for (const auto [Dimension, Old] : enumerate(*Before)) {
      Term &New = Draft.Shape[Added + Dimension];
      New = IsKept(New) ? Old : New;
      Draft.Steps.push_back(pick(equals(Old, New),
                                 Geometry.stride(Self, Dimension, path()),
                                 Terms.number(0)));
    }
    return Draft.Shape == *Before ? &Self : make(Draft);
  }

  Shape allStrides(const Tensor &Self) {
    return to_vector<4>(map_range(seq(*rankOf(Self)), [&](int64_t Dimension) {
      return Geometry.stride(Self, Dimension, path());
    }));
  }

  /// Windows along a dimension, each of which lies in a new last one.
  const Tensor *unfold(const Tensor &Self) {
    const Tensor Draft{.How = How::Restride, .Parent = &Self};
    const std::optional<int64_t> Dimension = dimension("dim", Self);
    const Int *Length = integer("length"), *Step = integer("step");
    std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    if (!Dimension || !Length || !Step || !Sizes)
      return Step && Length && Step->Number == Length->Number ? nullptr
                                                              : make(Draft);
    Shape Strides = allStrides(Self);
    const Term Inner = Strides[*Dimension];
    (*Sizes)[*Dimension] =
        ((*Sizes)[*Dimension] - Length->Number) / Step->Number + 1;
    Strides[*Dimension] = Inner * Step->Number;
    Sizes->push_back(Length->Number);
    Strides.push_back(Inner);
    return withShape(Draft, std::move(*Sizes), std::move(Strides));
  }

  /// Two dimensions go, and their diagonal becomes the last.
  const Tensor *diagonal(const Tensor &Self) {
    const Tensor Draft{.How = How::Restride, .Parent = &Self};
    const auto Row = dimension("dim0", Self), Column = dimension("dim1", Self);
    const std::optional<int64_t> Offset = constant("offset");
    std::optional<Shape> Sizes = Geometry.sizes(Self, path());
    if (!Row || !Column || Row == Column || !Offset || !Sizes)
      return make(Draft);
    Shape Strides = allStrides(Self);
    const Term Length =
        minimum((*Sizes)[*Row] + std::min<int64_t>(*Offset, 0),
                (*Sizes)[*Column] - std::max<int64_t>(*Offset, 0));
    Sizes->push_back(*Offset ? maximum(Length, Terms.number(0)) : Length);
    Strides.push_back(Strides[*Row] + Strides[*Column]);
    for (Shape *List : {&*Sizes, &Strides})
      for (const int64_t Gone :
           {std::max(*Row, *Column), std::min(*Row, *Column)})
        List->erase(List->begin() + Gone);
    return withShape(Draft, std::move(*Sizes), std::move(Strides));
  }
};

} // namespace

const Value *applyToTensorShapes(const ContractCall &Use) {
  return TensorShapes(Use).apply();
}

} // namespace cuda_tidy::models
