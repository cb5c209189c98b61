// The effects that make a tensor with memory of its own, or may.

#include "models/Effects.h"
#include "models/TensorCall.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

/// Whether an expression is a statement of its own.
bool isDiscarded(const Node &Expression) {
  const Node *Above = Expression.Parent;
  while (Above && Above->is(Opcode::Group))
    Above = Above->Parent;
  return Above && Above->isStatement() &&
         !is_contained({Opcode::Declare, Opcode::InitMember, Opcode::Return},
                       Above->Op);
}

class TensorMakers : TensorCall {
public:
  using TensorCall::TensorCall;

  const Value *apply() {
    switch (Contract.Does) {
    case Effect::NewTensor:
      return Mem.Types.tensorType(Type) ? give(hold(newTensor())) : nullptr;
    case Effect::InPlace:
      if (!isa<TensorValue, Choice>(tensorIn("self")))
        return nullptr;
      readArguments(/*First=*/1);
      forEachTensor(tensorIn("self"), [&](const TensorValue &Held) {
        if (!Running.Record.IsMuted)
          Running.Trace.WritesInPlace.push_back(
              {Running.Record.point(Use.At), Held.Layout});
        return &Held;
      });
      return giveAddress(argument("self")->Passed);
    case Effect::Elementwise:
      return elementwise();
    case Effect::DenseCopy:
      return forEachTensor(tensorIn("self"), [&](const TensorValue &Held) {
        return denseCopy(Held);
      });
    case Effect::Convert:
      readArguments(/*First=*/0);
      return transform([&](const Tensor &Self) { return convert(Self); });
    case Effect::ResizeTensor:
      return transform([&](const Tensor &Self) { return resize(Self); });
    default:
      return transform([&](const Tensor &Self) {
        return make({.How = How::Like, .Parent = &Self, .Dtype = dtype()},
                    format());
      });
    }
  }

private:
  void readArguments(size_t First) {
    for (const Argument &Given : drop_begin(Use.Arguments, First))
      Running.Record.handOver(Running.valueOf(Given), Use.At,
                              /*Escapes=*/false);
  }

  const Tensor *newTensor() {
    Tensor Draft{.How = How::Fresh,
                 .Type = Mem.Types.tensorType(Type),
                 .Dtype = dtype()};
    if (!Draft.Dtype)
      Draft.TypedAs = tensor("self");
    const auto *List = dyn_cast_or_null<Aggregate>(value("size"));
    if (List && List->Rest->Gives == Origin::Kind::Sizes &&
        List->Entries.empty())
      Draft.Parent = List->Rest->Of;
    else
      takeShape(Draft);
    return make(std::move(Draft), format());
  }

  /// One that has the wanted shape already is left as it is, gaps and all.
  const Tensor *resize(const Tensor &Self) {
    Tensor Draft{.How = How::Unknown, .Type = Self.Type, .TypedAs = &Self};
    takeShape(Draft);
    const std::optional<Shape> Before = Geometry.sizes(Self, path());
    const bool IsListed = Draft.Rank && Draft.Rank.constant();
    if (IsListed && !format() && Before == Draft.Shape)
      return &Self;
    const auto Differ = [&](const auto &Pair) {
      const auto &[Old, New] = Pair;
      return path().decides(equals(Old, New)) == false;
    };
    if (format() || path().decides(Self.Dense) == true ||
        (IsListed && Before &&
         (Before->size() != Draft.Shape.size() ||
          any_of(zip(*Before, Draft.Shape), Differ))))
      Draft.How = How::Fresh;
    return make(std::move(Draft), format());
  }

  const Value *denseCopy(const TensorValue &Held) {
    const Term Format = format();
    if ((!Format || Format.is(Contiguous)) &&
        path().decides(Held.Layout->Dense) == true)
      return &Held;
    const Tensor *Copy =
        make({.How = How::DenseCopy, .Parent = Held.Layout, .Computed = true},
             Format);
    if (isDiscarded(*Use.At) && !Running.Record.IsMuted)
      Running.Trace.Discards.push_back({Running.Record.point(Use.At), Copy});
    return hold(Copy);
  }

  const Tensor *convert(const Tensor &Self) {
    Tensor Draft{
        .How = How::Like, .Parent = &Self, .Computed = true, .Dtype = dtype()};
    const std::optional<bool> KeepsDtype =
        Draft.Dtype ? path().decides(equals(Draft.Dtype, Geometry.dtype(Self)))
                    : true;
    const Term Format = format();
    if (constant("copy").value_or(0) || KeepsDtype == false)
      return make(std::move(Draft), Format);
    // The device is not followed, nor which format the strides suggest.
    const bool MayMove =
        constant("moves") || argument("device") || argument("options");
    const bool HasFormat = Format && !Format.is(Preserve);
    // Nor is the dtype to which an elementwise operation promotes.
    const Tensor &Typed = Self.typeOwner();
    const bool IsPromoted = !KeepsDtype && Typed.How == How::Like &&
                            Typed.Computed &&
                            !Geometry.knownDtype(Self, path());
    if (MayMove || IsPromoted || (HasFormat && rankOf(Self) >= 4))
      Draft.IsCopy = Terms.flag(Provenance::Unknown);
    else if (KeepsDtype && !HasFormat)
      return &Self;
    else
      Draft.How = How::Convert;
    return make(std::move(Draft), Format);
  }

  const Value *elementwise() {
    const auto *First = find_if(Use.Arguments, [&](const Argument &Given) {
      return Mem.Types.tensorType(*Given.Type);
    });
    if (First == Use.Arguments.end() || !Mem.Types.tensorType(Type) ||
        (!Contract.Positions.empty() && First != argument("self")))
      return nullptr;
    readArguments(/*First=*/0);
    return forEachTensor(Running.valueOf(*First), [&](const TensorValue &Held) {
      Tensor Draft{.How = How::Like,
                   .Parent = Held.Layout,
                   .Receiver = First->Written,
                   .Computed = true,
                   .Operands = {Held.Layout}};
      for (const Argument &Given : ArrayRef(First + 1, Use.Arguments.end())) {
        const auto *Other = dyn_cast<TensorValue>(Running.valueOf(Given));
        const Tensor *Layout = Other ? Other->Layout : nullptr;
        if (Mem.Types.tensorType(*Given.Type) &&
            !is_contained(Draft.Operands, Layout))
          Draft.Operands.push_back(Layout);
      }
      if (keepsDtype(Draft.Operands))
        Draft.TypedAs = Held.Layout;
      if (Draft.Operands.size() == 1)
        Draft.Operands.clear();
      else
        broadcast(Draft);
      return hold(make(std::move(Draft), format()));
    });
  }

  /// Any other mix may be promoted.
  bool keepsDtype(ArrayRef<const Tensor *> Operands) {
    const kb::Dtype *Common = Geometry.knownDtype(*Operands[0], path());
    return Common && Common->IsFloating && !constant("retypes") &&
           all_of(Operands, [&](const Tensor *Each) {
             return Each && Geometry.knownDtype(*Each, path()) == Common;
           });
  }

  /// Shapes are matched from their ends. The parent becomes the first operand
  /// that is not known to have fewer dimensions than another.
  void broadcast(Tensor &Draft) {
    const auto HasFewer = [&](const Tensor &Some, const Tensor &Other) {
      return rankOf(Some) && *rankOf(Some) < rankOf(Other).value_or(2);
    };
    for (const Tensor *Each : Draft.Operands)
      if (Each && HasFewer(*Draft.Parent, *Each))
        Draft.Parent = Each;
    std::optional<Shape> Sizes = Geometry.sizes(*Draft.Parent, path());
    for (const Tensor *Each : Draft.Operands) {
      const auto Its = Each ? Geometry.sizes(*Each, path()) : std::nullopt;
      if (!Sizes || !Its)
        return;
      for (auto [Size, Other] : zip(reverse(*Sizes), reverse(*Its)))
        if (!Other.is(1) && path().decides(equals(Size, Other)) != true)
          Size = pick(equals(Size, 1), Other, Size);
    }
    Draft.Shape = std::move(*Sizes);
    Draft.Rank = Terms.number(Draft.Shape.size());
  }
};

} // namespace

const Value *applyToTensorMakers(const ContractCall &Use) {
  return TensorMakers(Use).apply();
}

} // namespace cuda_tidy::models
