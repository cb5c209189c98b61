// The effects that reorder a tensor's dimensions, or take a part of it.

#include "domain/ListView.h"
#include "models/Effects.h"
#include "models/TensorCall.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

/// What one item between Python's square brackets is.
enum class Item { Position, Range, NewAxis, Ellipsis };

class TensorViews : TensorCall {
public:
  using TensorCall::TensorCall;

  const Value *apply() {
    if (Contract.Does == Effect::NewSubscript)
      return newSubscript();
    if (Contract.Does == Effect::Split)
      return forEachTensor(tensorIn("self"), [&](const TensorValue &Held) {
        return split(*Held.Layout);
      });
    // Subscripts by tensors gather elements, and are read like any argument.
    if (Contract.Does == Effect::Subscript && !subscripts())
      return nullptr;
    return transform([&](const Tensor &Self) { return view(Self); });
  }

private:
  const Tensor *view(const Tensor &Self) {
    const std::optional<int64_t> Dimension = dimension("dim", Self);
    switch (Contract.Does) {
    case Effect::Alias:
      return &Self;
    case Effect::Transpose:
      return transpose(Self);
    case Effect::Permute:
      return permute(Self);
    case Effect::MoveDims:
      return move(Self);
    case Effect::Subscript:
      return subscript(Self);
    case Effect::Select:
      return Dimension ? along(How::Select, Self, *Dimension) : nullptr;
    case Effect::Unsqueeze:
      return constant("dim") ? along(How::Unsqueeze, Self, *constant("dim"))
                             : nullptr;
    default:
      if (!Dimension)
        return nullptr;
      if (const Int *Length = integer("length"))
        return cut(Self, *Dimension, Length->Number, Terms.number(1));
      return argument("end") ? slice(Self, *Dimension, integer("start"),
                                     integer("end"), integer("step"))
                             : cut(Self, *Dimension, {}, Terms.number(1));
    }
  }

  const Tensor *along(How Operation, const Tensor &Self, int64_t Dimension) {
    return make({.How = Operation, .Parent = &Self, .Dimensions = {Dimension}});
  }

  const Tensor *transpose(const Tensor &Self) {
    const auto First = dimension("dim0", Self),
               Second = dimension("dim1", Self);
    if (rankOf(Self).value_or(2) < 2 || (First && First == Second))
      return &Self;
    return First && Second ? make({.How = How::Transpose,
                                   .Parent = &Self,
                                   .Dimensions = {*First, *Second}})
                           : nullptr;
  }

  const Tensor *inOrder(const Tensor &Self, SmallVector<int64_t, 4> Order) {
    return is_sorted(Order) ? &Self
                            : make({.How = How::Permute,
                                    .Parent = &Self,
                                    .Dimensions = std::move(Order)});
  }

  const Tensor *permute(const Tensor &Self) {
    if (constant("reverses"))
      return rankOf(Self)
                 ? inOrder(Self, to_vector<4>(reverse(seq(*rankOf(Self)))))
                 : nullptr;
    const std::optional<Shape> Listed = items(value("dims"));
    const auto Order =
        Listed ? dimensions("dims", Listed->size()) : std::nullopt;
    return Order ? inOrder(Self, *Order) : nullptr;
  }

  const Tensor *move(const Tensor &Self) {
    const std::optional<int64_t> Rank = rankOf(Self);
    if (!Rank) {
      if (!isa_and_nonnull<Int>(value("source")))
        return nullptr;
      const auto From = constant("source"), To = constant("destination");
      return !From || !To ? nullptr
             : From == To ? &Self
                          : make({.How = How::Move,
                                  .Parent = &Self,
                                  .Dimensions = {*From, *To}});
    }
    const auto From = dimensions("source", *Rank),
               To = dimensions("destination", *Rank);
    if (!From || !To || From->size() != To->size())
      return nullptr;
    SmallVector<int64_t, 4> Order(*Rank, -1);
    for (const auto [Source, Destination] : zip(*From, *To))
      Order[Destination] = Source;
    for (const int64_t Other : seq(*Rank))
      if (!is_contained(*From, Other))
        *find(Order, -1) = Other;
    return inOrder(Self, std::move(Order));
  }

  /// The length is null if it is not known.
  const Tensor *cut(const Tensor &Self, int64_t Dimension, Term Length,
                    Term Step) {
    if (Length && Step.is(1) && !Length.constant() && Length.atom() &&
        Length == Geometry.size(Self, Dimension, path()))
      return &Self;
    return make({.How = How::Slice,
                 .Parent = &Self,
                 .Dimensions = {Dimension},
                 .Length = Length,
                 .Step = Step});
  }

  /// As in Python: a negative position counts from the end, and one beyond an
  /// end is that end. A position whose sign is open is taken to be positive.
  const Tensor *slice(const Tensor &Self, int64_t Dimension, const Int *Start,
                      const Int *End, const Int *Step) {
    const Term Size = Geometry.size(Self, Dimension, path());
    const Term Zero = Terms.number(0);
    const auto AtLeastZero = [&](Term Any) {
      return pick(Any >= 0, Any, Zero);
    };
    const auto Position = [&](const Int *Given, Term Otherwise) {
      return !Given || Given->Number.is(INT64_MAX) ? Otherwise
             : Given->Number->Bounds.High < 0
                 ? AtLeastZero(Size + Given->Number)
                 : Given->Number;
    };
    const Term From = Position(Start, Zero), Wanted = Position(End, Size);
    const Term To = pick(Wanted <= Size, Wanted, Size);
    const Term Every = Step ? Step->Number : Terms.number(1);
    const Term Span = From.is(0) ? To : AtLeastZero(To - From);
    return cut(Self, Dimension, (Span + Every - 1) / Every, Every);
  }

  const Value *split(const Tensor &Self) {
    const std::optional<int64_t> Dimension = dimension("dim", Self);
    if (!Dimension) {
      Running.Record.EscapedTensors.insert(&Self);
      return Mem.unknown(Type);
    }
    const bool Drops = constant("drops").has_value();
    const Partition *Pieces = Drops ? nullptr : partition(Self, *Dimension);
    // With any other length, the last piece may be shorter.
    const bool AreSingle = Pieces && Pieces->By == Partition::Kind::Length &&
                           Pieces->Numbers[0].is(1);
    const Tensor *Any = make({.How = Drops ? How::Select : How::Slice,
                              .Parent = &Self,
                              .Dimensions = {*Dimension},
                              .Length = AreSingle ? Terms.number(1) : Term(),
                              .Step = Terms.number(1),
                              .Pieces = Pieces});
    return Mem.aggregate({.Gives = Origin::Kind::Repeat, .Same = hold(Any)});
  }

  const Partition *partition(const Tensor &Self, int64_t Dimension) {
    using enum Partition::Kind;
    Partition New{.Path = path()};
    if (const Int *Chunks = integer("chunks")) {
      const Term Size = Geometry.size(Self, Dimension, path());
      New.Numbers = {(Size + Chunks->Number - 1) / Chunks->Number};
      return Mem.Owner.make(New);
    }
    // Each role is played by a number or by a list.
    const bool OfSections = argument("sections");
    const Value *Given = value(OfSections ? "sections" : "length");
    if (const auto *Number = dyn_cast_or_null<Int>(Given)) {
      New.By = OfSections ? Sections : Length;
      New.Numbers = {Number->Number};
    } else if (const std::optional<Shape> Listed = items(Given)) {
      New.By = OfSections ? Positions : Lengths;
      New.Numbers = *Listed;
    } else {
      return nullptr;
    }
    return Mem.Owner.make(New);
  }

  /// The start, the end or the step of a range.
  static Key partOfRange(unsigned Position) {
    return Key::slot(Slot(to_underlying(Slot::Property) + Position));
  }

  const Value *item(Item Is) {
    return Mem.with(Mem.aggregate({}), Key::slot(Slot::Format),
                    Mem.integer(Terms.number(to_underlying(Is))));
  }

  const Value *newSubscript() {
    if (Use.Arguments.size() == 3) {
      const Value *Range = item(Item::Range);
      for (const auto [Position, Given] : enumerate(Use.Arguments))
        Range = Mem.with(Range, partOfRange(Position), Running.valueOf(Given));
      return give(Range);
    }
    if (Use.Arguments.size() != 1)
      return nullptr;
    const ir::Type &Given = *Use.Arguments[0].Type;
    if (Given.Record && Given.Record->QualifiedName == "std::nullopt_t")
      return give(item(Item::NewAxis));
    if (Given.isPointer() || (Given.Record && Given.Record->IsEmpty))
      return give(item(Item::Ellipsis));
    if (Given.isInteger() && !Given.isBool())
      return give(item(Item::Position));
    const Value *Range = Running.valueOf(Use.Arguments[0]);
    return isa<Aggregate>(Range) ? give(Range) : nullptr;
  }

  using Subscripts = SmallVector<std::pair<Item, const Value *>, 4>;

  std::optional<Subscripts> subscripts() {
    const Argument *Given = argument("indices");
    const auto List =
        Given ? ListView::of(Mem, Running.temporary(value("indices")),
                             *Given->Type)
              : std::nullopt;
    const auto Count = List ? List->length()->Number.constant() : std::nullopt;
    if (!Count || *Count > threshold::ShapeItems)
      return std::nullopt;
    Subscripts Found;
    for (const int64_t Index : seq(static_cast<int64_t>(*Count))) {
      const Value *Each =
          Mem.load(List->element(Terms.number(Index)), List->Element);
      const auto Is =
          Mem.asInt(Mem.read(Each, Key::slot(Slot::Format)))->Number.constant();
      if (!Is)
        return std::nullopt;
      Found.emplace_back(Item(*Is), Each);
    }
    return Found;
  }

  const Tensor *applyItem(const Tensor &Self, int64_t Dimension, Item Is,
                          const Value *Holds) {
    if (Is != Item::Range)
      return along(Is == Item::Position ? How::Select : How::Unsqueeze, Self,
                   Dimension);
    const auto Part = [&](unsigned At) {
      return integerIn(Mem.read(Holds, partOfRange(At)), ir::NoType);
    };
    return !Part(0) && !Part(1) && !Part(2)
               ? &Self
               : slice(Self, Dimension, Part(0), Part(1), Part(2));
  }

  /// What follows an ellipsis counts from the end.
  const Tensor *subscript(const Tensor &Self) {
    const Subscripts All = *subscripts();
    const Tensor *Made = &Self;
    ArrayRef Left(All);
    for (int64_t Dimension = 0;
         Made && !Left.empty() && Left[0].first != Item::Ellipsis;
         Left = Left.drop_front()) {
      Made = applyItem(*Made, Dimension, Left[0].first, Left[0].second);
      Dimension += Left[0].first != Item::Position;
    }
    for (int64_t Dimension = -1; Made && Left.size() > 1;
         Left = Left.drop_back()) {
      Made = applyItem(*Made, Dimension, Left.back().first, Left.back().second);
      Dimension -= Left.back().first != Item::Position;
    }
    return Made;
  }
};

} // namespace

const Value *applyToTensorViews(const ContractCall &Use) {
  return TensorViews(Use).apply();
}

} // namespace cuda_tidy::models
