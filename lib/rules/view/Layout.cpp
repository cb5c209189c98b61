#include "rules/view/Layout.h"

#include "domain/Thresholds.h"
#include "rules/view/PassedStrides.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace cuda_tidy::rules {

using Status = Mismatch::Status;
using How = Tensor::Derivation;

bool mayBeStrided(RuleContext &Ctx, const FunctionTrace &In, PathCondition Path,
                  Condition Given, const Tensor &Subject) {
  return !checkerOf(Path, Subject) &&
         Ctx.factsAt(In, Path).refute(implies(Given, Subject.Dense));
}

namespace {

class LayoutRule {
public:
  LayoutRule(RuleContext &Ctx, const UsedTensor &Used, int64_t LeastRank)
      : Ctx(Ctx), Used(Used), LeastRank(LeastRank), In(*Used.In),
        Use(*Used.Use), Operand(*Used.Operand), Subject(Used.tensor()),
        Geometry(In.Geometry), Path(Use.Path) {}

  Mismatch run() {
    if (Operand.Does == MemoryUse::Access::FirstElement ||
        Path.decides(Subject.Dense) == true || isScratch() || copiesRawBytes())
      return {};
    Passed = PassedStrides::to(Used);
    if (Passed.TellWholeLayout)
      return {};
    Facts Given = Ctx.factsAt(In, Path).with(Operand.Guard);
    if (Given.prove(Subject.Dense) ||
        (Use.By != MemoryUse::Kind::Blas && Given.prove(Subject.ChannelsLast)))
      return {};

    if (checkerOf(Path, Subject))
      return {Status::MaybeChecked};
    if (Subject.IsOrderLost || Passed.DescribeReshaped)
      return {Status::DependsOnUnknown};

    const int64_t Rank = assumeRank(Given);
    SmallVector<Condition> Accounted;
    for (int64_t Dimension = 0; Dimension < Rank; ++Dimension)
      Accounted.push_back(isAccountedFor(Dimension, Rank));
    const Condition Exempt = Subject.Dense ||
                             Geometry.total(Subject, Path) <= 1 ||
                             suitsFlatUse(Given);
    const std::vector<Condition> Strides = Geometry.strideAxioms(Subject, Path);
    Ctx.refreshAxioms(In);
    Given = withoutUnknownLimits(Ctx.factsAt(In, Path)).with(Operand.Guard);
    for (Condition Axiom : Strides)
      Given.add(Axiom);

    symbolic::Question Aim{.AssignEstimates = true};
    // The example to aim for is every second element of a small tensor.
    for (const Atom *Symbol : Geometry.total(Subject, Path)->Mentions)
      Aim.Preferred[Symbol] = Integer(1) << Rank;
    for (int64_t Dimension = 0; Dimension < Rank; ++Dimension) {
      for (const Atom *Symbol :
           Geometry.stride(Subject, Dimension, Path)->Mentions)
        Aim.Preferred[Symbol] = Integer(1) << (2 * (Rank - Dimension) - 1);
    }
    for (int64_t Dimension = 0; Dimension < Rank; ++Dimension) {
      const Term Size = Geometry.size(Subject, Dimension, Path);
      for (const Atom *Symbol : Size->Mentions)
        Aim.Preferred[Symbol] = 2;
      if (Size->Bounds.High >= 1)
        Given.add(Size >= 1);
    }
    using Result = symbolic::Answer::Verdict;
    symbolic::Answer Reply =
        Given.decide(Exempt || In.terms().all(Accounted), Aim);
    // One stride at a time leaves the search fewer symbols to choose.
    for (Condition Each : Accounted)
      if (Rank > 1 && Reply.Result == Result::Undecided)
        if (std::optional<Valuation> Values = Given.refute(Exempt || Each, Aim))
          Reply = {Result::Fails, std::move(*Values)};
    if (Reply.Result != Result::Holds && Reply.Result != Result::Fails &&
        !Passed.HasOwnStride)
      if (std::optional<Valuation> Values = withoutSizeFormulas(Given).refute(
              Exempt || In.terms().all(Accounted), Aim))
        Reply = {Result::Fails, std::move(*Values)};
    switch (Reply.Result) {
    case Result::Holds:
      return judgeRank(Rank);
    case Result::Undecided:
      return {Status::BeyondProver};
    case Result::DependsOnUnknown:
      return {Status::DependsOnUnknown};
    case Result::Fails:
      break;
    }
    // The fault has to be the view's, and not that of strides that are lost.
    if (const Tensor &Base = Subject.base();
        Base.How == How::Unknown && &Base != &Subject &&
        !Given.with(Base.Dense)
             .refute(Exempt || In.terms().all(Accounted),
                     withFreeLayout(Aim, Base)))
      return {Status::DependsOnUnknown};
    preferReordered(Given, Exempt || In.terms().all(Accounted), Aim, Rank,
                    Reply.Counterexample);
    Mismatch Found{Status::Fails, 0, example(Reply.Counterexample, Rank),
                   Passed.HasOwnStride};
    if (Subject.How == How::Input && Given.prove(Subject.Gapless))
      Found.Example = {LayoutExample::Kind::OrdersDiffer};
    // Blame a dimension that the example breaks, or else one that it leaves
    // open.
    const auto *Broken =
        std::ranges::min_element(Accounted, {}, [&](Condition Each) {
          const std::optional<bool> Holds = Reply.Counterexample.of(Each);
          return Holds ? 2 * *Holds : 1;
        });
    Found.Dimension = Broken - Accounted.begin();
    if (Passed.HasOwnStride) {
      Found.Rank = Rank;
      Found.IsRankChecked = Use.Path.valueOf(Subject.Rank) == Rank;
      for (int64_t Dimension = 0; Dimension < Rank; ++Dimension)
        if (!Given.prove(Accounted[Dimension]))
          Found.Open.push_back(Dimension);
    }
    return Found;
  }

private:
  Facts withoutSizeFacts(const Facts &All,
                         function_ref<bool(Condition)> Drops) const {
    const auto TellsLayout = [&](const Atom *Symbol) {
      return is_contained({Role::Stride, Role::Layout}, In.about(Symbol).Is) ||
             is_contained(Operand.Guard->Mentions, Symbol);
    };
    Facts Kept;
    for (Condition Fact : All.all())
      if (!Drops(Fact) || any_of(Fact->Mentions, TellsLayout))
        Kept.add(Fact);
    return Kept;
  }

  /// A test of a size against an unknown value, such as a block size, says
  /// nothing of strides, but would keep the prover from any example.
  Facts withoutUnknownLimits(const Facts &All) const {
    return withoutSizeFacts(All, [](Condition Fact) {
      return any_of(Fact->Mentions, [](const Atom *Symbol) {
        return Symbol->Source == symbolic::Provenance::Unknown;
      });
    });
  }

  /// So does a formula of many sizes, such as a convolution's output size.
  Facts withoutSizeFormulas(const Facts &All) const {
    return withoutSizeFacts(
        All, [](Condition Fact) { return Fact->Mentions.size() > 3; });
  }

  static symbolic::Question withFreeLayout(symbolic::Question Aim,
                                           const Tensor &Of) {
    Aim.Free = Of.Dense->Mentions;
    return Aim;
  }

  /// Code that counts rows over all leading dimensions expects more than two,
  /// and one stride does not step through those.
  Mismatch judgeRank(int64_t Assumed) {
    if (Assumed != 2 || LeastRank > 2 || !Subject.RowsCounted ||
        !Passed.HasOwnStride ||
        Ctx.factsAt(In, Use.Path).prove(Subject.Rank <= 2))
      return {};
    Mismatch Found = LayoutRule(Ctx, Used, /*LeastRank=*/3).run();
    Found.NeedsFewerDimensions = true;
    Found.StepsByOutermost = any_of(Passed.Strides, [&](const Int *Each) {
      return Each->Of == &Subject && Each->Dimension == 0;
    });
    return Found;
  }

  /// Users know a transposed or channels-last tensor better than one with gaps.
  /// It is an example only where the order of the elements matters.
  void preferReordered(Facts Given, Condition Claim,
                       const symbolic::Question &Aim, int64_t Rank,
                       Valuation &Example) {
    const auto IsPeer = [&](const MemoryUse::Operand &Each) {
      const Tensor *Other = Each.Address->Region->Of;
      return Other && Other->Dense.isTrue() &&
             Each.Does != MemoryUse::Access::FirstElement;
    };
    if (Subject.How != How::Input || Subject.Type->ByteStrides || Rank < 2 ||
        (Use.By != MemoryUse::Kind::Blas && none_of(Use.Operands, IsPeer)))
      return;
    Term Packed = In.terms().number(1);
    for (const int64_t Dimension : reverse(usualReordering(Rank))) {
      const Term Size = Geometry.size(Subject, Dimension, Path);
      Given.add(Size >= 2 &&
                equals(Geometry.stride(Subject, Dimension, Path), Packed));
      Packed = Packed * Size;
    }
    if (std::optional<Valuation> Values = Given.refute(Claim, Aim))
      Example = std::move(*Values);
  }

  /// Whether the code reads a symbol, which a rule may also have asked for.
  bool isRead(Term Symbol) const {
    return Symbol && Symbol.atom() && In.about(Symbol.atom()).Read;
  }

  /// Memory that only kernels see can be in any order.
  bool isScratch() const {
    return Subject.How == How::Like && !Subject.Computed &&
           none_of(In.Handovers, [&](const domain::TensorEvent &Each) {
             return Each.Subject->descendsFrom(Subject);
           });
  }

  /// Whether it is a copy of the bytes that the tensor spans, or of a range
  /// that the caller chose, which takes the gaps along.
  bool copiesRawBytes() const {
    const auto Has = [&](Role Is) {
      return any_of(Use.Integers, [&](const Int *Each) {
        return any_of(Each->Number->Mentions, [&](const Atom *Symbol) {
          return In.about(Symbol).Is == Is;
        });
      });
    };
    return Use.By == MemoryUse::Kind::Copy && Subject.Type->CopiesIncludeGaps &&
           (Has(Role::ElementBytes) || !(Has(Role::Size) || Has(Role::Total)));
  }

  /// Without a check, the rank is taken to be the least that the code needs.
  int64_t assumeRank(const Facts &Given) {
    // Only from two dimensions on can a new tensor be out of order.
    int64_t Needed = std::max<int64_t>(
        LeastRank,
        Subject.How == How::Like || Subject.How == How::Fresh ? 2 : 1);
    for (const Tensor *At = &Subject; At; At = At->Parent) {
      const std::optional<Integer> More = (Subject.Rank - At->Rank).constant();
      if (!More)
        break;
      const auto Need = [&](int64_t Dimension) {
        Needed = std::max<int64_t>(
            Needed, (Dimension < 0 ? -Dimension : Dimension + 1) + *More);
      };
      for (const auto *Asked : {&At->Sizes, &At->Strides})
        for (const auto &[Dimension, Symbol] : *Asked)
          if (isRead(Symbol))
            Need(Dimension);
      if (is_contained({How::Slice, How::Transpose, How::Move}, At->How))
        for_each(At->Dimensions, Need);
      if (At->How == How::Move)
        Need(1);
      // Code that reads the last size, and the first or the total, counts rows.
      const auto Reads = [&](int64_t Dimension) {
        return At->Sizes.count(Dimension) && isRead(At->Sizes[Dimension]);
      };
      if (Reads(-1) && (Reads(0) || isRead(At->Total)))
        Need(1);
    }
    const symbolic::Range Allowed = Given.rangeOf(Subject.Rank);
    int64_t Rank = std::min<Integer>(
        std::clamp<Integer>(Needed, Allowed.Low, Allowed.High),
        threshold::AssumedRank);
    while (Rank < std::min<Integer>(Allowed.High, threshold::AssumedRank) &&
           Given.prove(!equals(Subject.Rank, Rank)))
      ++Rank;
    Path = Path.assuming(equals(Subject.Rank, Rank), In.Values);
    return Rank;
  }

  /// When the use is given the stride of a dimension.
  Condition isPassed(int64_t Dimension, int64_t Rank) {
    const Term Stride = Geometry.stride(Subject, Dimension, Path);
    Condition Fine = In.terms().truth(false);
    for (const Int *Each : Passed.Strides) {
      Fine = Fine ||
             equals(Stride, Geometry.stride(*Each->Of, *Each->Dimension, Path));
      // A result like its source is walked with the source's strides.
      if (Subject.How == How::Like && Each->Of == Subject.Parent)
        Fine =
            Fine || equals(Geometry.stride(*Each->Of, Dimension, Path),
                           Geometry.stride(*Each->Of, *Each->Dimension, Path));
    }
    if (Subject.Type->ByteStrides)
      return Fine;
    if (Operand.RowStep && Dimension + 2 >= Rank)
      Fine =
          Fine || equals(Stride, Operand.RowStep->Number) || equals(Stride, 1);
    // The length of its parent's rows, which none of its own sizes is.
    const Tensor *View = Subject.breakingView();
    const bool IsParentsRow =
        View && !View->isPermutation() && !Stride.is(1) &&
        any_of(Use.Integers, [&](const Int *Each) {
          return Each->core().Of != &Subject &&
                 (Each->Number == Stride ||
                  (View->How == How::Restride &&
                   Ctx.factsAt(In, Path).prove(equals(Each->Number, Stride))));
        });
    return Fine || In.terms().truth(IsParentsRow);
  }

  /// The same, or when it can work the stride out.
  Condition isAccountedFor(int64_t Dimension, int64_t Rank) {
    const bool Measured = Subject.Parent || isRead(Subject.Total) ||
                          isRead(Geometry.size(Subject, Dimension, Path));
    const Term Stride = Geometry.stride(Subject, Dimension, Path);
    Condition Fine = isPassed(Dimension, Rank);
    if (Subject.Type->UnreadOuterSizesAreOne && !Measured && Rank > 2 &&
        Dimension + 1 < Rank)
      return In.terms().truth(true);
    if (Subject.Type->ByteStrides) {
      // The size of an element is not followed, so any test of a stride counts.
      const bool Tested = any_of(Path.facts(), [&](Condition Fact) {
        return shareSymbol(Fact->Mentions, Stride->Mentions);
      });
      return Tested || Stride.is(1)
                 ? In.terms().truth(true)
                 : Fine || Geometry.size(Subject, Dimension, Path) <= 1;
    }
    Term Inner = In.terms().number(1);
    for (int64_t Each = Dimension + 1; Each < Rank; ++Each) {
      const Term Size = Geometry.size(Subject, Each, Path);
      Inner = Inner * Size;
      // The stride of a dimension of one entry is no guide to the next.
      if (!Size.is(1) || isPassed(Each, Rank).isTrue())
        Fine = Fine ||
               equals(Stride, Inner * Geometry.stride(Subject, Each, Path));
    }
    return Fine || equals(Stride, Inner) ||
           Geometry.size(Subject, Dimension, Path) <= 1;
  }

  /// A kernel that ignores positions needs only that all its tensors are
  /// gapless in the same order.
  Condition suitsFlatUse(const Facts &Given) {
    const Tensor *View = Subject.breakingView();
    if (Use.By == MemoryUse::Kind::Blas || (View && View->isPermutation()))
      return In.terms().truth(false);
    const auto ModelOf = [](const Tensor *Each) {
      while (Each->How == How::Like && Each->KeepsOrder)
        Each = Each->Parent;
      return Each;
    };
    // A launch may have many tensors, of which few are checked. Asking the
    // prover about each pair would take most of the run.
    const auto IsGapless = [&](const Tensor &Other, Condition Guard) {
      const auto Tells = [&](Condition Fact) {
        return shareSymbol(Fact->Mentions, Other.Gapless->Mentions);
      };
      return (Other.Gapless.isTrue() || Tells(Guard) ||
              any_of(Given.all(), Tells)) &&
             Given.prove(implies(Guard, Other.Gapless));
    };
    Condition Suits = ModelOf(&Subject)->Gapless;
    for (const MemoryUse::Operand &Each : Use.Operands) {
      const domain::Buffer &Region = *Each.Address->Region;
      const Tensor *Other = Region.Of;
      if (!Other || Region.Site == Operand.Address->Region->Site ||
          Each.Does == MemoryUse::Access::FirstElement ||
          // An unchecked input gets a warning of its own, and a function with
          // no body need not step through two tensors together.
          (Other->How == How::Input && (Use.By == MemoryUse::Kind::Function ||
                                        !IsGapless(*Other, Each.Guard))) ||
          Given.prove(!Each.Guard || Other->Rank <= 1 ||
                      !equals(Other->Rank, Subject.Rank)))
        continue;
      Suits =
          Suits && ((Subject.ChannelsLast && Other->ChannelsLast) ||
                    Geometry.sameStrides(*ModelOf(&Subject), *ModelOf(Other)));
    }
    return Suits;
  }

  LayoutExample example(const Valuation &Values, int64_t Rank) {
    using enum LayoutExample::Kind;
    const Tensor *View = Subject.breakingView();
    // Strides in bytes cannot be listed without an element's size.
    if (Subject.Type->ByteStrides)
      return {GapsBetweenElements};
    // The strides of these follow from a source that the search does not model.
    if (is_contained({How::Fresh, How::DenseCopy}, Subject.base().How) && !View)
      return {ChannelsLastSource};
    if (Subject.base().How == How::Like && (!View || !Subject.isView()))
      return {PermutedSource};
    if (View && View->How == How::Restride && View->Steps.empty())
      return {RepeatedOrSkippedDimension};
    LayoutExample Found;
    Found.IsOfInput = Subject.How == How::Input;
    Integer Packed = 1;
    for (int64_t Dimension = Rank - 1; Dimension >= 0; --Dimension) {
      const auto ValueOf = [&](Term Number, Integer Otherwise) {
        const symbolic::Range Bounds = Values.of(Number);
        return std::clamp(Otherwise, Bounds.Low, Bounds.High);
      };
      const Integer Size = ValueOf(Geometry.size(Subject, Dimension, Path), 2);
      const Integer Step =
          ValueOf(Geometry.stride(Subject, Dimension, Path), 2 * Packed);
      Found.Sizes.insert(Found.Sizes.begin(), Size);
      Found.Strides.insert(Found.Strides.begin(), Step);
      Packed = Step * Size;
    }
    return Found;
  }

  RuleContext &Ctx;
  const UsedTensor &Used;
  const int64_t LeastRank;
  const FunctionTrace &In;
  const MemoryUse &Use;
  const MemoryUse::Operand &Operand;
  const Tensor &Subject;
  domain::Tensors &Geometry;
  PathCondition Path;
  PassedStrides Passed;
};

} // namespace

SmallVector<int64_t, 4> usualReordering(int64_t Rank) {
  auto Order = to_vector<4>(seq(Rank));
  std::rotate(Order.begin() + (Rank > 2), Order.begin() + (Rank > 2) + 1,
              Order.end());
  return Order;
}

Mismatch judgeLayout(RuleContext &Ctx, const UsedTensor &Used) {
  return LayoutRule(Ctx, Used, /*LeastRank=*/1).run();
}

} // namespace cuda_tidy::rules
