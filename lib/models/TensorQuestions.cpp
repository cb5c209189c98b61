// The effects that ask a tensor about itself.

#include "models/Effects.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

class TensorQuestions : ContractCall {
public:
  explicit TensorQuestions(const ContractCall &Use) : ContractCall(Use) {}

  const Value *apply() {
    if (Contract.Does == Effect::WithFormat) {
      if (!Type.isRecord())
        return nullptr;
      const Term Format = format();
      const Value *Options = Mem.aggregate({});
      const auto *Model = dyn_cast_or_null<TensorValue>(value("self"));
      if (const Term Dtype = Model ? Geometry.dtype(*Model->Layout) : dtype())
        Options = Mem.with(Options, Key::slot(Slot::Dtype), Mem.integer(Dtype));
      return give(Format ? Mem.with(Options, Key::slot(Slot::Format),
                                    Mem.integer(Format))
                         : Options);
    }
    const Value *Self = tensorIn("self");
    // One name may also cover an overload that returns the tensor itself.
    if (Contract.Does == Effect::Data && Mem.Types.tensorType(Type))
      return give(Self);
    if (Contract.Does == Effect::ElementBytes) {
      const auto *Only = dyn_cast<TensorValue>(Self);
      const int64_t Bytes =
          Only ? Geometry.elementBytes(*Only->Layout, Mem.Now.Path) : 0;
      return Bytes ? give(Mem.integer(Terms.number(Bytes), Type, Use.At))
                   : nullptr;
    }
    if (Contract.Does == Effect::Accessor)
      return accessor(Self);
    if (Contract.Does == Effect::RequireDense) {
      forEachPart(Self, Terms.truth(true),
                  [&](const Value *Part, Condition When) {
                    if (const auto *Held = dyn_cast<TensorValue>(Part))
                      Mem.assume(implies(When, Held->Layout->Dense));
                    else if (const auto *List = dyn_cast<Aggregate>(Part);
                             List && List->Entries.empty())
                      Mem.markMaybeChecked(List, *Use.At);
                  });
      return giveUnknown();
    }
    return forEachTensor(
        Self, [&](const TensorValue &Held) { return ask(*Held.Layout); });
  }

private:
  /// It has its tensor's sizes, and code may read the contents through it.
  const Value *accessor(const Value *Self) {
    Running.Record.handOver(Self, Use.At, /*Escapes=*/true);
    return forEachTensor(Self, [&](const TensorValue &Held) {
      if (const std::optional<int64_t> Most = constant("most"))
        Mem.assume(Geometry.total(*Held.Layout, Mem.Now.Path) <= *Most);
      return &Held;
    });
  }

  const Value *data(const Tensor &Self) {
    Ctx.HasStridedMemory = true;
    Running.Trace.PointersTaken.push_back(Use.At);
    if (!Self.Storage)
      Self.Storage =
          Mem.allocate({}, Mem.aggregate(
                               {.Source = Provenance::Input, .Indexed = true}))
              ->Target;
    Pointer *Address = Mem.Owner.make<Pointer>();
    Address->Target = Self.Storage;
    Address->Offset = Terms.number(0);
    Address->NonNull = Terms.truth(true);
    Address->Region =
        Mem.Owner.make(Buffer{.Of = &Self,
                              .Site = Use.At,
                              .Receiver = argument("self")->Written,
                              .Where = Mem.Where});
    // The pointer to a row has used the stride to get there.
    if (const Int *Row = integer("index"); Row && !Row->Number.is(0)) {
      Address->Offset = Terms.symbol({}, Provenance::Unknown);
      Address->Steps = Mem.dimension(Self, Int::Measure::Stride,
                                     Terms.number(0), ir::NoType, Use.At);
    }
    return Address;
  }

  const Value *dimensions(const Tensor &Self) {
    const bool Strides = Contract.Does == Effect::Stride;
    if (const Int *Index = integer("dim"))
      return Mem.dimension(Self,
                           Strides ? Int::Measure::Stride : Int::Measure::Size,
                           Index->Number, Type, Use.At);
    const Value *List = Mem.aggregate(
        {.Gives = Strides ? Origin::Kind::Strides : Origin::Kind::Sizes,
         .Of = &Self});
    if (!Type.isPointer())
      return List;
    Pointer *First =
        Mem.firstElement(*Mem.allocate({}, List), ir::NoType, nullptr);
    // DLPack leaves out the strides of a dense tensor.
    if (Strides)
      First->NonNull = !Self.Dense;
    return First;
  }

  const Value *total(const Tensor &Self) {
    Int Draft;
    Draft.Source = Use.At;
    Draft.Measures = Int::Measure::Total;
    Draft.Of = &Self;
    Draft.Number = Geometry.total(Self, Mem.Now.Path);
    if (const symbolic::Atom *Symbol = Draft.Number.atom();
        Symbol && Symbol->isSymbol() && !Mem.Owner.about(Symbol).Read)
      Mem.Owner.describe(Symbol).Read = Use.At;
    if (Contract.Does == Effect::RowCount)
      Draft.Number = Draft.Number / Geometry.size(Self, -1, Mem.Now.Path);
    else if (const int64_t Bytes = Geometry.elementBytes(Self, Mem.Now.Path);
             Bytes && constant("bytes"))
      Draft.Number = Draft.Number * Bytes;
    else if (constant("bytes"))
      Draft.Number =
          Draft.Number *
          Mem.Owner.symbol({1, threshold::ElementBytes}, Provenance::Estimate,
                           {.Is = SymbolInfo::Role::ElementBytes});
    return Mem.integer(Draft, Type);
  }

  Condition hasDenseRows(const Tensor &Self) {
    const PathCondition Path = Mem.Now.Path;
    Condition Holds = Geometry.stride(Self, -1, Path) <= 1;
    const int64_t Rank = Self.Type->Rank.value_or(0);
    const int64_t Free = constant("free").value_or(Rank),
                  Dense = constant("dense").value_or(1);
    for (int64_t Outer = 0; Outer + 1 < Rank; ++Outer)
      if (const int64_t Level = Rank - 1 - Outer; Level < Dense || Level > Free)
        Holds = Holds && equals(Geometry.stride(Self, Outer, Path),
                                Geometry.stride(Self, Outer + 1, Path) *
                                    Geometry.size(Self, Outer + 1, Path));
    return Holds;
  }

  const Value *ask(const Tensor &Self) {
    const auto Answer = [&](Condition Test) {
      return Running.boolean(Test, *Use.At);
    };
    switch (Contract.Does) {
    case Effect::Data:
      return data(Self);
    case Effect::Dtype:
      learnDtypes(Type);
      return Mem.integer(Geometry.dtype(Self), Type, Use.At);
    case Effect::Rank:
      for (const Tensor *Each = &Self; Each; Each = Each->Parent)
        Each->RankRead = true;
      return Mem.integer(Self.Rank, Type, Use.At);
    case Effect::Size:
    case Effect::Stride:
      return dimensions(Self);
    case Effect::Total:
    case Effect::RowCount:
      return total(Self);
    case Effect::IsDense: {
      const Term Format = format();
      return Answer(
          Format ? select(Format >= ChannelsLast, Self.ChannelsLast, Self.Dense)
                 : Self.Dense);
    }
    case Effect::IsGapless:
      return Answer(Self.Gapless);
    case Effect::HasDenseRows:
      return Answer(Self.Dense || hasDenseRows(Self));
    case Effect::IsDefined:
      return Answer(Self.Defined);
    case Effect::FitsInt:
      return Answer(Geometry.total(Self, Mem.Now.Path) <= INT32_MAX);
    case Effect::SuggestFormat:
      return Mem.integer(select(Self.ChannelsLast && !Self.Dense,
                                Terms.number(ChannelsLast),
                                Terms.number(Contiguous)),
                         Type, Use.At);
    default:
      return Mem.map(tensorIn("other"), [&](const Value *One) -> const Value * {
        const auto *Other = dyn_cast<TensorValue>(One);
        if (!Other)
          return Mem.unknown(Type);
        return Answer(Contract.Does == Effect::SameSizes
                          ? Geometry.sameSizes(Self, *Other->Layout)
                          : Geometry.sameStrides(Self, *Other->Layout));
      });
    }
  }
};

} // namespace

const Value *applyToTensorQuestions(const ContractCall &Use) {
  return TensorQuestions(Use).apply();
}

} // namespace cuda_tidy::models
