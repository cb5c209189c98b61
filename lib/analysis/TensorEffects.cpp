// The effects that ask a tensor about itself, or make one from another.

#include "analysis/Effects.h"
#include "analysis/ListView.h"
#include "clang/AST/ASTContext.h"

using namespace clang;

namespace cuda_tidy::analysis {

using How = Tensor::Made;

const Value *Effects::tensorIn(StringRef Role) {
  const Argument *Given = argument(Role);
  if (!Given)
    return Mem.unknown();
  const Value *Passed = Running.valueOf(*Given);
  if (Given->Type->isPointerType() && isa<Pointer>(Passed))
    Running.assume(Running.truth(Passed));
  return Given->Type->isPointerType()
             ? Mem.load(Passed, Given->Type->getPointeeType())
             : Passed;
}

/// The memory format that the call asks for, itself or through its options.
Term Effects::format() {
  if (const Int *Given = integer("memory_format"))
    return Given->Number;
  const auto *Options = dyn_cast_or_null<Aggregate>(
      value(Contract.Does == Effect::WithFormat ? "self" : "options"));
  if (Options)
    for (const auto &[Part, Holds] : Options->Entries)
      if (Part.Field == &part::Format)
        return Mem.asInt(Holds, {})->Number;
  return {};
}

const Value *Effects::data(const Tensor &Self) {
  Running.HasStridedMemory = true;
  Running.Seen.PointersTaken.push_back(Made.At);
  if (!Self.Storage)
    Self.Storage = Mem.allocate({}, Mem.aggregate({.Known = Knowledge::Input,
                                                   .Indexed = true}))
                       ->Target;
  Pointer *Address = Owner.make<Pointer>();
  Address->Target = Self.Storage;
  Address->Offset = Terms.number(0);
  Address->NonNull = Terms.truth(true);
  Address->Region = Owner.make(Buffer{.Of = &Self,
                                      .Site = Made.At,
                                      .Receiver = argument("self")->Written,
                                      .Where = Mem.Where});
  // The pointer to a row has used the stride to get there.
  if (const Int *Row = integer("index"); Row && !Row->Number.is(0)) {
    Address->Offset = Terms.symbol({}, Knowledge::Lost);
    Address->Steps =
        Mem.dimension(Self, Int::Measure::Stride, Terms.number(0), {}, Made.At);
  }
  return Address;
}

const Value *Effects::dimensions(const Tensor &Self) {
  const bool Strides = Contract.Does == Effect::Stride;
  if (const Int *Index = integer("dim"))
    return Mem.dimension(Self,
                         Strides ? Int::Measure::Stride : Int::Measure::Size,
                         Index->Number, Type, Made.At);
  const Value *List = Mem.aggregate(
      {.Gives = Strides ? Origin::Kind::Strides : Origin::Kind::Sizes,
       .Of = &Self});
  if (!Type->isPointerType())
    return List;
  Pointer *First = Mem.firstElement(*Mem.allocate({}, List), {}, nullptr);
  // DLPack leaves out the strides of a dense tensor.
  if (Strides)
    First->NonNull = !Self.Dense;
  return First;
}

const Value *Effects::total(const Tensor &Self) {
  Int Draft;
  Draft.Source = Made.At;
  Draft.Measures = Int::Measure::Total;
  Draft.Of = &Self;
  Draft.Number = Geometry.total(Self, Mem.Now.Known);
  if (const symbolic::Atom *Symbol = Draft.Number.atom();
      Symbol && Symbol->isSymbol() && !Owner.about(Symbol).Read)
    Owner.describe(Symbol).Read = Made.At;
  if (Contract.Does == Effect::RowCount)
    Draft.Number = Draft.Number / Geometry.size(Self, -1, Mem.Now.Known);
  else if (constant("bytes"))
    Draft.Number =
        Draft.Number * Owner.symbol({1, 16}, Knowledge::Estimate,
                                    {.Is = SymbolInfo::Role::ElementBytes});
  return Mem.integer(Draft, Type);
}

Condition Effects::hasDenseRows(const Tensor &Self) {
  const Path Known = Mem.Now.Known;
  Condition Holds = Geometry.stride(Self, -1, Known) <= 1;
  const int64_t Rank = Self.Type->Rank.value_or(0);
  const int64_t Free = constant("free").value_or(Rank),
                Dense = constant("dense").value_or(1);
  for (int64_t Outer = 0; Outer + 1 < Rank; ++Outer)
    if (const int64_t Level = Rank - 1 - Outer; Level < Dense || Level > Free)
      Holds = Holds && equals(Geometry.stride(Self, Outer, Known),
                              Geometry.stride(Self, Outer + 1, Known) *
                                  Geometry.size(Self, Outer + 1, Known));
  return Holds;
}

const Value *Effects::ask(const Tensor &Self) {
  const auto Answer = [&](Condition Test) {
    return Running.boolean(Test, *Made.At);
  };
  switch (Contract.Does) {
  case Effect::Data:
    return data(Self);
  case Effect::Rank:
    for (const Tensor *Each = &Self; Each; Each = Each->Parent)
      Each->RankRead = true;
    return Mem.integer(Self.Rank, Type, Made.At);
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
    return Answer(Geometry.total(Self, Mem.Now.Known) <= INT32_MAX);
  case Effect::SuggestFormat:
    return Mem.integer(select(Self.ChannelsLast && !Self.Dense,
                              Terms.number(ChannelsLast),
                              Terms.number(Contiguous)),
                       Type, Made.At);
  default:
    return Mem.map(tensorIn("other"), [&](const Value *One) -> const Value * {
      const auto *Other = dyn_cast<TensorValue>(One);
      if (!Other)
        return Mem.lost(Type);
      return Answer(Contract.Does == Effect::SameSizes
                        ? Geometry.sameSizes(Self, *Other->Layout)
                        : Geometry.sameStrides(Self, *Other->Layout));
    });
  }
}

const Value *Effects::make(Tensor Draft, Term Format) {
  if (!Draft.Type)
    Draft.Type = Draft.Parent->Type;
  Draft.Site = Made.At;
  Draft.Where = Mem.Where;
  if (const Argument *Self = argument("self"))
    Draft.Receiver = Self->Written;
  TensorValue *New = Owner.make<TensorValue>();
  New->Layout = &Geometry.derive(std::move(Draft), Format, Mem.Now.Known);
  return New;
}

void Effects::describeShape(Tensor &Draft) {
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
                 : Geometry.total(*Draft.Parent, Mem.Now.Known) / Others;
}

bool Effects::describeView(Tensor &Draft) {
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
    return !llvm::is_sorted(Draft.Dimensions);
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
      return Geometry.size(*Draft.Parent, Draft.Dimensions[0], Mem.Now.Known);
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
    Draft.How = Contract.Does == Effect::Select ? How::Select : How::Unsqueeze;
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

const Value *Effects::derive(const Tensor *Self) {
  Tensor Draft{.Parent = Self, .Computed = Contract.Does != Effect::Like};
  switch (Contract.Does) {
  case Effect::Like:
  case Effect::Elementwise:
    Draft.How = How::Like;
    return make(std::move(Draft), format());
  case Effect::Convert:
    Draft.How = constant("copy").value_or(0) ? How::Like : How::Convert;
    return make(std::move(Draft), format());
  case Effect::DenseCopy: {
    const Term Format = format();
    Draft.How = How::DenseCopy;
    if ((!Format || Format.is(Contiguous)) &&
        Mem.Now.Known.decides(Self->Dense) == true)
      return nullptr;
    const Value *Copy = make(std::move(Draft), Format);
    const Stmt *Above = Running.Shared.Code.parentOf(Made.At);
    while (isa_and_nonnull<ExprWithCleanups, CXXBindTemporaryExpr, ParenExpr>(
        Above))
      Above = Running.Shared.Code.parentOf(Above);
    if (Above && !isa<Expr, DeclStmt, ReturnStmt>(Above) && !Running.Muted)
      Running.Seen.Discards.push_back(
          {Running.moment(Made.At), cast<TensorValue>(Copy)->Layout});
    return Copy;
  }
  default:
    break;
  }
  if (!describeView(Draft)) {
    Running.EscapedTensors.insert(Self);
    return Mem.lost(Type);
  }
  const Value *View = make(std::move(Draft));
  return Contract.Does == Effect::Split
             ? Mem.aggregate({.Gives = Origin::Kind::Repeat, .Same = View})
             : View;
}

const Value *Effects::onTensors() {
  if (Contract.Does == Effect::WithFormat) {
    if (!Type->isRecordType())
      return nullptr;
    const Term Format = format();
    const Value *Options = Mem.aggregate({});
    return give(Format ? Mem.with(Options, {.Field = &part::Format},
                                  Mem.integer(Format, {}))
                       : Options);
  }
  if (Contract.Does == Effect::NewTensor) {
    Tensor Draft{.How = How::Fresh,
                 .Type = Running.Shared.Libraries.tensorType(Type)};
    describeShape(Draft);
    return Draft.Type ? give(make(std::move(Draft), format())) : nullptr;
  }
  const Value *Self = tensorIn("self");
  if (Contract.Does == Effect::RequireDense) {
    forEachPart(Self, Terms.truth(true),
                [&](const Value *Part, Condition When) {
                  if (const auto *Held = dyn_cast<TensorValue>(Part))
                    Running.assume(implies(When, Held->Layout->Dense));
                  else if (const auto *List = dyn_cast<Aggregate>(Part);
                           List && List->Entries.empty())
                    Running.vet(List, *Made.At);
                });
    return opaque();
  }
  if (!isa<TensorValue, Choice>(Self))
    return nullptr;
  if (Contract.Does == Effect::InPlace) {
    for (const Argument &Given : llvm::drop_begin(Made.Arguments))
      Running.handOver(Running.valueOf(Given), Made.At, /*Escapes=*/false);
    return giveAddress(argument("self")->Passed);
  }
  if (Contract.Does == Effect::Elementwise || Contract.Does == Effect::Convert)
    for (const Argument &Given : Made.Arguments)
      Running.handOver(Running.valueOf(Given), Made.At, /*Escapes=*/false);
  return give(Mem.map(Self, [&](const Value *One) {
    const auto *Held = dyn_cast<TensorValue>(One);
    if (!Held)
      return Mem.lost(Type);
    if (Contract.Does < Effect::NewTensor)
      return ask(*Held->Layout);
    const Value *Derived = derive(Held->Layout);
    return Derived ? Derived : One;
  }));
}

} // namespace cuda_tidy::analysis
