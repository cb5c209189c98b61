// The effects that make a tensor, or a view of one.

#include "models/Effects.h"

using namespace llvm;

namespace cuda_tidy::models {
namespace {

using How = Tensor::Derivation;

/// Whether an expression is a statement of its own.
bool isDiscarded(const Node &Expression) {
  const Node *Above = Expression.Parent;
  while (Above && Above->is(Opcode::Group))
    Above = Above->Parent;
  return Above && Above->isStatement() &&
         !is_contained({Opcode::Declare, Opcode::InitMember, Opcode::Return},
                       Above->Op);
}

class TensorMakers : ContractCall {
public:
  explicit TensorMakers(const ContractCall &Use) : ContractCall(Use) {}

  const Value *apply() {
    if (Contract.Does == Effect::NewTensor) {
      Tensor Draft{.How = How::Fresh, .Type = Mem.Types.tensorType(Type)};
      describeShape(Draft);
      return Draft.Type ? give(make(std::move(Draft), format())) : nullptr;
    }
    const Value *Self = tensorIn("self");
    if (!isa<TensorValue, Choice>(Self))
      return nullptr;
    if (Contract.Does == Effect::InPlace) {
      for (const Argument &Given : drop_begin(Use.Arguments))
        Running.Record.handOver(Running.valueOf(Given), Use.At,
                                /*Escapes=*/false);
      return giveAddress(argument("self")->Passed);
    }
    if (Contract.Does == Effect::Elementwise ||
        Contract.Does == Effect::Convert)
      for (const Argument &Given : Use.Arguments)
        Running.Record.handOver(Running.valueOf(Given), Use.At,
                                /*Escapes=*/false);
    return forEachTensor(Self, [&](const TensorValue &Held) {
      const Value *Derived = derive(Held.Layout);
      return Derived ? Derived : &Held;
    });
  }

private:
  const Value *make(Tensor Draft, Term Format) {
    if (!Draft.Type)
      Draft.Type = Draft.Parent->Type;
    // An operator may promote its operands' types.
    if (const std::optional<int64_t> Bytes = dtypeBytes();
        Contract.Does != Effect::Elementwise) {
      Draft.IsRetyped = Bytes && Draft.How == How::View;
      Draft.ElementBytes = Bytes ? *Bytes
                           : Draft.Parent && Draft.How != How::Fresh
                               ? Draft.Parent->ElementBytes
                               : 0;
    }
    Draft.Site = Use.At;
    Draft.Where = Mem.Where;
    if (const Argument *Self = argument("self"))
      Draft.Receiver = Self->Written;
    TensorValue *New = Mem.Owner.make<TensorValue>();
    New->Layout = &Geometry.derive(std::move(Draft), Format, Mem.Now.Path);
    return New;
  }

  void describeShape(Tensor &Draft) {
    const auto *List = dyn_cast_or_null<Aggregate>(value("size"));
    if (List && List->Rest->Gives == Origin::Kind::Sizes &&
        List->Entries.empty() && Draft.How == How::Fresh) {
      Draft.Parent = List->Rest->Of;
      return;
    }
    Draft.Shape = items(List).value_or(SmallVector<Term, 4>());
    Term Others = Terms.number(1);
    for (Term Each : Draft.Shape)
      if (!Each.is(-1))
        Others = Others * Each;
    for (Term &Each : Draft.Shape)
      if (Each.is(-1) && Draft.Parent)
        Each = Draft.How == How::Restride
                   ? Term()
                   : Geometry.total(*Draft.Parent, Mem.Now.Path) / Others;
  }

  bool describeView(Tensor &Draft) {
    const auto AddDimension = [&](StringRef Role) {
      const std::optional<int64_t> Dimension = constant(Role);
      Draft.Dimensions.push_back(Dimension.value_or(0));
      return Dimension.has_value();
    };
    switch (Contract.Does) {
    case Effect::Transpose:
      Draft.How = How::Transpose;
      return AddDimension("dim0") && AddDimension("dim1");
    case Effect::Permute: {
      Draft.How = How::Permute;
      const auto Order = items(value("dims"));
      if (!Order)
        return false;
      for (Term Each : *Order) {
        const std::optional<Integer> Dimension = Each.constant();
        if (!Dimension)
          return false;
        Draft.Dimensions.push_back(*Dimension +
                                   (*Dimension < 0 ? Order->size() : 0));
      }
      return !is_sorted(Draft.Dimensions);
    }
    case Effect::Split:
    case Effect::Slice: {
      Draft.How = constant("drops") ? How::Select : How::Slice;
      const Int *Length = integer("length"), *Step = integer("step");
      const Int *Start = integer("start"), *End = integer("end");
      Draft.Step = Step ? Step->Number : Terms.number(1);
      if (!AddDimension("dim"))
        return false;
      const auto Size = [&] {
        return Geometry.size(*Draft.Parent, Draft.Dimensions[0], Mem.Now.Path);
      };
      // A negative position counts from the end.
      const auto Position = [&](const Int &Given) {
        return Given.Number->Bounds.High < 0 ? Size() + Given.Number
               : Given.Number.is(INT64_MAX)  ? Size()
                                             : Given.Number;
      };
      if (Length)
        Draft.Length = Length->Number;
      else if (const Int *Chunks = integer("chunks"))
        Draft.Length = (Size() + Chunks->Number - 1) / Chunks->Number;
      else if (argument("end") && Draft.Step.is(1))
        Draft.Length = (End ? Position(*End) : Size()) -
                       (Start ? Position(*Start) : Terms.number(0));
      return true;
    }
    case Effect::Select:
    case Effect::Unsqueeze:
      Draft.How =
          Contract.Does == Effect::Select ? How::Select : How::Unsqueeze;
      return AddDimension("dim");
    default:
      Draft.How = Contract.Does == Effect::View      ? How::View
                  : Contract.Does == Effect::Reshape ? How::Reshape
                                                     : How::Restride;
      describeShape(Draft);
      // Reshaping a view that is not dense nearly always copies it.
      return Draft.How != How::Reshape || !Draft.Parent->breaksDensity();
    }
  }

  /// The operand of the higher rank gives the shape. Between others, either
  /// may.
  void broadcast(Tensor &Draft) {
    for (const Argument &Given : drop_begin(Use.Arguments)) {
      const auto *Other = dyn_cast<TensorValue>(Running.valueOf(Given));
      if (!Mem.Types.tensorType(*Given.Type) ||
          (Other && Other->Layout == Draft.Parent))
        continue;
      const auto Ours = Mem.Now.Path.valueOf(Draft.Parent->Rank);
      const auto Theirs =
          Other ? Mem.Now.Path.valueOf(Other->Layout->Rank) : std::nullopt;
      if (!Ours || !Theirs || Ours == Theirs)
        Draft.IsBroadcast = true;
      else if (Ours < Theirs)
        Draft.Parent = Other->Layout;
    }
  }

  const Value *derive(const Tensor *Self) {
    Tensor Draft{.Parent = Self, .Computed = Contract.Does != Effect::Like};
    switch (Contract.Does) {
    case Effect::Elementwise:
      broadcast(Draft);
      [[fallthrough]];
    case Effect::Like:
      Draft.How = How::Like;
      return make(std::move(Draft), format());
    case Effect::Convert:
      Draft.How = constant("copy").value_or(0) ? How::Like : How::Convert;
      return make(std::move(Draft), format());
    case Effect::DenseCopy: {
      const Term Format = format();
      Draft.How = How::DenseCopy;
      if ((!Format || Format.is(Contiguous)) &&
          Mem.Now.Path.decides(Self->Dense) == true)
        return nullptr;
      const Value *Copy = make(std::move(Draft), Format);
      if (isDiscarded(*Use.At) && !Running.Record.IsMuted)
        Running.Trace.Discards.push_back(
            {Running.Record.point(Use.At), cast<TensorValue>(Copy)->Layout});
      return Copy;
    }
    default:
      break;
    }
    if (!describeView(Draft)) {
      Running.Record.EscapedTensors.insert(Self);
      return Mem.unknown(Type);
    }
    const Value *View = make(std::move(Draft), {});
    return Contract.Does == Effect::Split
               ? Mem.aggregate({.Gives = Origin::Kind::Repeat, .Same = View})
               : View;
  }
};

} // namespace

const Value *applyToTensorMakers(const ContractCall &Use) {
  return TensorMakers(Use).apply();
}

} // namespace cuda_tidy::models
