#include "models/TensorCall.h"

using namespace llvm;

namespace cuda_tidy::models {

const Tensor *TensorCall::make(Tensor Draft, Term Format) const {
  if (!Draft.Type)
    Draft.Type = Draft.Parent->Type;
  const bool HasOwnDtype = Draft.Dtype || Draft.IsRetyped ||
                           Draft.How == How::Fresh ||
                           Contract.Does == Effect::Elementwise;
  if (!Draft.TypedAs && !HasOwnDtype)
    Draft.TypedAs = Draft.Parent;
  Draft.Site = Use.At;
  Draft.Where = Mem.Where;
  if (const Argument *Self = argument("self"); Self && !Draft.Receiver)
    Draft.Receiver = Self->Written;
  return &Geometry.derive(std::move(Draft), Format, path());
}

const Value *TensorCall::hold(const Tensor *Made) const {
  if (!Made)
    return Mem.fresh(Type, {}, Use.At);
  TensorValue *New = Mem.Owner.make<TensorValue>();
  New->Layout = Made;
  return New;
}

const Value *
TensorCall::transform(function_ref<const Tensor *(const Tensor &)> Make) const {
  const auto Apply = [&](const TensorValue &Held) {
    const Tensor *Made = Make(*Held.Layout);
    if (!Made)
      Running.Record.EscapedTensors.insert(Held.Layout);
    return hold(Made);
  };
  const Value *Self = tensorIn("self");
  if (!constant("in_place") || !isa<TensorValue, Choice>(Self))
    return forEachTensor(Self, Apply);
  Mem.changeTensor(Self, Apply);
  return giveAddress(argument("self")->Passed);
}

std::optional<int64_t> TensorCall::rankOf(const Tensor &Of) const {
  const std::optional<Integer> Rank = path().valueOf(Of.Rank);
  return Rank && *Rank >= 0 && *Rank <= threshold::Rank
             ? std::optional(static_cast<int64_t>(*Rank))
             : std::nullopt;
}

std::optional<int64_t> TensorCall::dimension(StringRef Role,
                                             const Tensor &Of) const {
  std::optional<int64_t> Given = constant(Role);
  const std::optional<int64_t> Rank = rankOf(Of);
  if (!Given || !Rank)
    return Given;
  if (*Given < 0)
    *Given += *Rank;
  return *Given >= 0 && *Given < *Rank ? Given : std::nullopt;
}

std::optional<SmallVector<int64_t, 4>>
TensorCall::dimensions(StringRef Role, int64_t Rank) const {
  std::optional<Shape> Listed = items(value(Role));
  if (const auto *One = dyn_cast_or_null<Int>(value(Role)))
    Listed = Shape{One->Number};
  if (!Listed)
    return std::nullopt;
  SmallVector<int64_t, 4> Found;
  for (const Term Each : *Listed) {
    const Integer Given = path().valueOf(Each).value_or(Rank);
    const Integer FromStart = Given < 0 ? Given + Rank : Given;
    if (FromStart < 0 || FromStart >= Rank || is_contained(Found, FromStart))
      return std::nullopt;
    Found.push_back(FromStart);
  }
  return Found;
}

const Tensor *TensorCall::tensor(StringRef Role) const {
  const auto *Held = dyn_cast<TensorValue>(tensorIn(Role));
  return Held ? Held->Layout : nullptr;
}

void TensorCall::takeShape(Tensor &Draft) const {
  std::optional<Shape> Sizes = items(value("size"));
  if (const Tensor *Model = tensor("model")) {
    Sizes = Geometry.sizes(*Model, path());
    Draft.Rank = Model->Rank;
  }
  if (!Sizes)
    return;
  Draft.Shape = std::move(*Sizes);
  Draft.Rank = Terms.number(Draft.Shape.size());
}

Term TensorCall::pick(Condition Test, Term Then, Term Else) const {
  const std::optional<bool> Holds = path().decides(Test);
  return !Holds ? select(Test, Then, Else) : *Holds ? Then : Else;
}

} // namespace cuda_tidy::models
