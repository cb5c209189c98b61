#include "rules/view/Layout.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cuda_tidy::rules {

using analysis::Path;
using How = Tensor::Made;

const Tensor *breakingView(const Tensor &Subject) {
  if (Subject.breaksDensity())
    return &Subject;
  const bool Inherits = Subject.isView() || Subject.How == How::Like ||
                        Subject.How == How::Convert;
  return Inherits ? breakingView(*Subject.Parent) : nullptr;
}

static void addStrides(const Int &Passed, SmallVectorImpl<const Int *> &Into) {
  Passed.forEachStride([&](const Int &Stride) { Into.push_back(&Stride); });
}

SmallVector<const Int *> stridesPassed(const MemoryUse &Use) {
  SmallVector<const Int *> Strides;
  for (const Int *Each : Use.Integers)
    addStrides(*Each, Strides);
  return Strides;
}

bool mayBeStrided(RuleContext &Ctx, const Run &In, Path Known, Condition Given,
                  const Tensor &Subject) {
  return !Ctx.checkerOf(Known, Subject) &&
         Ctx.factsAt(In, Known).refute(implies(Given, Subject.Dense));
}

namespace {

class LayoutRule {
public:
  LayoutRule(RuleContext &Ctx, const UsedTensor &Used)
      : Ctx(Ctx), In(*Used.In), Use(*Used.Use), Operand(*Used.Operand),
        Subject(Used.tensor()), Geometry(*In.Geometry), Known(Use.Known) {}

  Mismatch run() {
    if (Operand.Does == MemoryUse::Access::FirstElement ||
        Known.decides(Subject.Dense) == true || isScratch() ||
        copiesRawBytes() || !collectStrides())
      return {};
    Facts Given = Ctx.factsAt(In, Known).with(Operand.Guard);
    if (Given.prove(Subject.Dense) ||
        (Use.By != MemoryUse::Kind::Blas && Given.prove(Subject.ChannelsLast)))
      return {};

    if (Ctx.checkerOf(Known, Subject))
      return {.IsProven = false};

    const int64_t Rank = assumeRank(Given);
    SmallVector<Condition> Accounted;
    for (int64_t Dimension = 0; Dimension < Rank; ++Dimension)
      Accounted.push_back(isAccountedFor(Dimension, Rank));
    const Condition Excused = Subject.Dense ||
                              Geometry.total(Subject, Known) <= 1 ||
                              suitsFlatUse(Given);
    const std::vector<Condition> Strides =
        Geometry.strideAxioms(Subject, Known);
    Ctx.refreshAxioms(In);
    Given = Ctx.factsAt(In, Known).with(Operand.Guard);
    for (Condition Axiom : Strides)
      Given.add(Axiom);

    symbolic::Question Aim{.AssignEstimates = true};
    // The example to aim for is every second element of a small tensor.
    for (const Atom *Symbol : Geometry.total(Subject, Known)->Mentions)
      Aim.Preferred[Symbol] = Integer(1) << Rank;
    for (int64_t Dimension = 0; Dimension < Rank; ++Dimension) {
      for (const Atom *Symbol :
           Geometry.stride(Subject, Dimension, Known)->Mentions)
        Aim.Preferred[Symbol] = Integer(1) << (2 * (Rank - Dimension) - 1);
    }
    for (int64_t Dimension = 0; Dimension < Rank; ++Dimension) {
      const Term Size = Geometry.size(Subject, Dimension, Known);
      for (const Atom *Symbol : Size->Mentions)
        Aim.Preferred[Symbol] = 2;
      if (Size->Bounds.High >= 1)
        Given.add(Size >= 1);
    }
    using Result = symbolic::Answer::Verdict;
    symbolic::Answer Reply =
        Given.decide(Excused || Ctx.Terms.all(Accounted), Aim);
    // One stride at a time leaves the search fewer symbols to choose.
    for (Condition Each : Accounted)
      if (Rank > 1 && Reply.Result == Result::Undecided)
        if (std::optional<Valuation> Values =
                Given.refute(Excused || Each, Aim))
          Reply = {Result::Fails, std::move(*Values)};
    if (Reply.Result != Result::Fails)
      return {.Result = Reply.Result == Result::Blind ? Outcome::Blind
                                                      : Outcome::Safe,
              .IsProven = Reply.Result == Result::Holds,
              .IsBeyondProver = Reply.Result == Result::Undecided};
    Mismatch Found{Outcome::Fails, 0, example(Reply.Counterexample, Rank),
                   SomePassed};
    if (Subject.How == How::Input && Given.prove(Subject.Gapless))
      Found.Example =
          "a channels-last or permuted tensor beside one that is not";
    const auto *Broken =
        std::ranges::min_element(Accounted, {}, [&](Condition Each) {
          const std::optional<bool> Holds = Reply.Counterexample.of(Each);
          return Holds ? 2 * *Holds : 1;
        });
    Found.Dimension = Broken - Accounted.begin();
    if (SomePassed) {
      Found.Rank = Rank;
      Found.IsRankChecked = Use.Known.valueOf(Subject.Rank) == Rank;
      for (int64_t Dimension = 0; Dimension < Rank; ++Dimension)
        if (!Given.prove(Accounted[Dimension]))
          Found.Open.push_back(Dimension);
    }
    return Found;
  }

private:
  /// By the code, and not only by a question about another tensor.
  bool isRead(Term Symbol) const {
    return Symbol && Symbol.atom() && Ctx.about(Symbol.atom()).Read;
  }

  /// Memory that only kernels see can be in any order.
  bool isScratch() const {
    return Subject.How == How::Like && !Subject.Computed &&
           none_of(In.Handovers, [&](const analysis::TensorEvent &Each) {
             return Each.Subject->descendsFrom(Subject);
           });
  }

  /// Where strides count bytes, a copy of the bytes that a tensor spans, or of
  /// a range that the caller chose, takes the gaps along.
  bool copiesRawBytes() const {
    const auto Has = [&](Role Is) {
      return any_of(Use.Integers, [&](const Int *Each) {
        return any_of(Each->Number->Mentions, [&](const Atom *Symbol) {
          return Ctx.about(Symbol).Is == Is;
        });
      });
    };
    return Use.By == MemoryUse::Kind::Copy && Subject.Type->ByteStrides &&
           !Subject.Type->UnitInnerStride &&
           (Has(Role::ElementBytes) || !(Has(Role::Size) || Has(Role::Total)));
  }

  bool sharesStrides(const Tensor &Other) const {
    return &Other == &Subject ||
           (Subject.How != How::DenseCopy && Subject.descendsFrom(Other));
  }

  /// False if the use is told all about the layout.
  bool collectStrides() {
    SmallVector<const Int *> Passed = stridesPassed(Use);
    bool Whole = any_of(Use.WithStrides, [&](const Tensor *Each) {
      return sharesStrides(*Each);
    });
    // What a descriptor was given earlier may come along with it.
    for (const auto &[When, Given] : In.StridesGiven)
      if (When.Order < Use.Order &&
          When.Known.facts(Path::common(When.Known, Known)).empty())
        forEachPart(
            Given, Ctx.Terms.truth(true),
            [&](const analysis::Value *Part, Condition) {
              if (const auto *Number = dyn_cast<Int>(Part))
                addStrides(*Number, Passed);
              if (const auto *List = dyn_cast<analysis::Aggregate>(Part))
                Whole |= List->Rest->Gives == analysis::Origin::Kind::Strides &&
                         sharesStrides(*List->Rest->Of);
            });
    for (const Int *Each : Passed) {
      Whole |= !Each->Dimension && sharesStrides(*Each->Of);
      SomePassed |= Each->Of == &Subject;
      if (Each->Dimension)
        Strides.push_back(Each);
    }
    for (const Int *Each : Use.Integers)
      Whole |= shareSymbol(Each->Number->Mentions, Subject.Gapless->Mentions) &&
               Each->Number->Bounds.High <= 3 &&
               !Subject.Gapless->Mentions.empty() &&
               any_of(Each->Number->Mentions, [&](const Atom *Symbol) {
                 return Ctx.about(Symbol).Is == Role::Layout;
               });
    return !Whole;
  }

  /// Without a check, the rank is taken to be the least that the code needs.
  int64_t assumeRank(const Facts &Given) {
    constexpr int64_t MaxRank = 8;
    // Only from two dimensions on can a new tensor be out of order.
    int64_t Needed =
        Subject.How == How::Like || Subject.How == How::Fresh ? 2 : 1;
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
      if (At->How == How::Slice || At->How == How::Transpose)
        for_each(At->Dimensions, Need);
      // Elements by the last size are rows.
      if (At->Sizes.count(-1) && isRead(At->Sizes[-1]) && isRead(At->Total))
        Need(1);
    }
    const symbolic::Range Allowed = Given.rangeOf(Subject.Rank);
    int64_t Rank = std::min<Integer>(
        std::clamp<Integer>(Needed, Allowed.Low, Allowed.High), MaxRank);
    while (Rank < std::min<Integer>(Allowed.High, MaxRank) &&
           Given.prove(!equals(Subject.Rank, Rank)))
      ++Rank;
    Known = Known.assuming(equals(Subject.Rank, Rank), Ctx.Seen.Owner);
    return Rank;
  }

  Condition isAccountedFor(int64_t Dimension, int64_t Rank) {
    const bool Measured = Subject.Parent || isRead(Subject.Total) ||
                          isRead(Geometry.size(Subject, Dimension, Known));
    const Term Stride = Geometry.stride(Subject, Dimension, Known);

    Condition Fine = Ctx.Terms.truth(false);
    for (const Int *Each : Strides) {
      Fine = Fine || equals(Stride, Geometry.stride(*Each->Of, *Each->Dimension,
                                                    Known));
      // A result like its source is walked with the source's strides.
      if (Subject.How == How::Like && Each->Of == Subject.Parent)
        Fine =
            Fine || equals(Geometry.stride(*Each->Of, Dimension, Known),
                           Geometry.stride(*Each->Of, *Each->Dimension, Known));
    }
    if (Subject.Type->ByteStrides) {
      // The size of an element is not followed, so any test of a stride counts.
      const bool Tested = any_of(Known.facts(), [&](Condition Fact) {
        return shareSymbol(Fact->Mentions, Stride->Mentions);
      });
      return Tested || Stride.is(1) ||
                     (!Measured && Rank > 2 && Dimension + 1 < Rank)
                 ? Ctx.Terms.truth(true)
                 : Fine || Geometry.size(Subject, Dimension, Known) <= 1;
    }
    const Tensor *View = breakingView(Subject);
    if (Operand.RowStep && Dimension + 2 >= Rank)
      Fine =
          Fine || equals(Stride, Operand.RowStep->Number) || equals(Stride, 1);
    if (View && !isPermutation(*View))
      for (const Int *Each : Use.Integers)
        if (Each->Number == Stride && !Stride.is(1))
          return Ctx.Terms.truth(true);
    // The stride of a dimension of one entry is no guide to the next.
    Term Inner = Ctx.Terms.number(1);
    for (int64_t Each = Dimension + 1; Each < Rank; ++Each) {
      Inner = Inner * Geometry.size(Subject, Each, Known);
      Fine =
          Fine || equals(Stride, Inner * Geometry.stride(Subject, Each, Known));
    }
    return Fine || equals(Stride, Inner) ||
           Geometry.size(Subject, Dimension, Known) <= 1;
  }

  static bool isPermutation(const Tensor &View) {
    return View.How == How::Transpose || View.How == How::Permute;
  }

  /// A kernel that ignores positions needs only that all its tensors are
  /// gapless in the same order.
  Condition suitsFlatUse(const Facts &Given) {
    const Tensor *View = breakingView(Subject);
    if (Use.By == MemoryUse::Kind::Blas || (View && isPermutation(*View)))
      return Ctx.Terms.truth(false);
    const auto ModelOf = [](const Tensor *Each) {
      while (Each->How == How::Like && Each->KeepsOrder)
        Each = Each->Parent;
      return Each;
    };
    Condition Suits = ModelOf(&Subject)->Gapless;
    for (const MemoryUse::Operand &Each : Use.Operands) {
      const analysis::Buffer &Region = *Each.Address->Region;
      const Tensor *Other = Region.Of;
      if (!Other || Region.Site == Operand.Address->Region->Site ||
          Each.Does == MemoryUse::Access::FirstElement ||
          // One that nothing checks is to blame itself, and unseen code need
          // not walk two in step.
          (Other->How == How::Input &&
           (Use.By == MemoryUse::Kind::Function ||
            !Given.prove(implies(Each.Guard, Other->Gapless)))) ||
          Given.prove(!Each.Guard || Other->Rank <= 1 ||
                      !equals(Other->Rank, Subject.Rank)))
        continue;
      Suits =
          Suits && ((Subject.ChannelsLast && Other->ChannelsLast) ||
                    Geometry.sameStrides(*ModelOf(&Subject), *ModelOf(Other)));
    }
    return Suits;
  }

  std::string example(const Valuation &Values, int64_t Rank) {
    const Tensor *View = breakingView(Subject);
    if (Subject.Type->ByteStrides)
      return "a view with gaps between its elements or rows";
    // The strides of these follow from a source that the search does not model.
    if (Subject.base().How == How::Fresh && !View)
      return "any channels-last source";
    if (Subject.base().How == How::Like && (!View || !Subject.isView()))
      return "any source with permuted dimensions";
    if (View && View->How == How::Restride)
      return "any dimension that it repeats or skips";
    SmallVector<std::string> Sizes, Steps;
    Integer Packed = 1;
    for (int64_t Dimension = Rank - 1; Dimension >= 0; --Dimension) {
      const auto ValueOf = [&](Term Number, Integer Otherwise) {
        const symbolic::Range Bounds = Values.of(Number);
        return std::clamp(Otherwise, Bounds.Low, Bounds.High);
      };
      const Integer Size = ValueOf(Geometry.size(Subject, Dimension, Known), 2);
      const Integer Step =
          ValueOf(Geometry.stride(Subject, Dimension, Known), 2 * Packed);
      Sizes.insert(Sizes.begin(), symbolic::toString(Size));
      Steps.insert(Steps.begin(), symbolic::toString(Step));
      Packed = Step * Size;
    }
    return "sizes [" + join(Sizes, ", ") + "], strides [" + join(Steps, ", ") +
           "]";
  }

  RuleContext &Ctx;
  const Run &In;
  const MemoryUse &Use;
  const MemoryUse::Operand &Operand;
  const Tensor &Subject;
  analysis::Tensors &Geometry;
  Path Known;
  SmallVector<const Int *> Strides;
  bool SomePassed = false;
};

} // namespace

Mismatch judgeLayout(RuleContext &Ctx, const UsedTensor &Used) {
  return LayoutRule(Ctx, Used).run();
}

} // namespace cuda_tidy::rules
