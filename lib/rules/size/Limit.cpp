#include "rules/size/Limit.h"

#include "rules/size/Witness.h"

using namespace llvm;

namespace cuda_tidy::rules {

using Result = symbolic::Answer::Verdict;

/// The symbols that make a value grow, and those that only cap it.
static void collectGrowing(Term Value, symbolic::Symbols &Growing,
                           symbolic::Symbols &Caps, unsigned Depth = 0) {
  for (const symbolic::Monomial &Part : Value->Sum)
    for (const Atom *Factor : Part.Factors) {
      if (Part.Coefficient < 0 || Depth > 4)
        continue;
      if (Factor->isSymbol()) {
        symbolic::addSymbols(Growing, Factor);
        continue;
      }
      collectGrowing(Factor->First, Growing, Caps, Depth + 1);
      if (Factor->Shape == Atom::Kind::Select)
        collectGrowing(Factor->Second, Growing, Caps, Depth + 1);
      else if (Factor->Shape == Atom::Kind::Remainder)
        symbolic::addSymbols(Caps, Factor->Second->Mentions);
    }
}

static symbolic::Symbols blockSizesIn(const RuleContext &Ctx, Term Value) {
  symbolic::Symbols Sizes;
  copy_if(Value->Mentions, std::back_inserter(Sizes), [&](const Atom *Symbol) {
    return Ctx.about(Symbol).Is == Role::BlockSize;
  });
  return Sizes;
}

/// The least value that, given to all growing symbols alike, passes the limit.
static symbolic::Preferences threshold(const RuleContext &Ctx,
                                       const Valuation &Ranges, Term Value,
                                       Integer Limit) {
  symbolic::Symbols Growing, Caps;
  collectGrowing(Value, Growing, Caps);
  symbolic::Preferences Chosen;
  const Integer Threads = blockSizesIn(Ctx, Value).size() > 1 ? 16 : 256;
  Valuation Trial = Ranges;
  const auto Passes = [&](Integer Common) {
    for (const Atom *Symbol : Value->Mentions) {
      const symbolic::Range Bounds = Ranges.of(Symbol);
      const Role Is = Ctx.about(Symbol).Is;
      const bool Grows = is_contained(Growing, Symbol);
      if (!Grows && Bounds.High <= 1)
        continue;
      const Integer Wanted = Is == Role::ThreadIndex          ? 0
                             : Is == Role::BlockSize && Grows ? Threads
                             : is_contained(Caps, Symbol)     ? Common + 1
                             : Grows                          ? Common
                                                              : 1;
      Chosen[Symbol] = std::clamp(Wanted, Bounds.Low, Bounds.High);
      Trial.set(Symbol, symbolic::Range::of(Chosen[Symbol]));
    }
    return Trial.of(Value).High > Limit;
  };
  Integer Low = 0, High = Limit + 1;
  while (High - Low > 1) {
    const Integer Middle = Low + (High - Low) / 2;
    (Passes(Middle) ? High : Low) = Middle;
  }
  Passes(High);
  return Chosen;
}

static void addDivisorsArePositive(Term Value, Facts &Known,
                                   unsigned Depth = 0) {
  for (const symbolic::Monomial &Part : Value->Sum)
    for (const Atom *Factor : Part.Factors)
      if (Depth < 4 && (Factor->Shape == Atom::Kind::Quotient ||
                        Factor->Shape == Atom::Kind::Remainder)) {
        Known.add(Factor->Second >= 1);
        addDivisorsArePositive(Factor->First, Known, Depth + 1);
      }
}

/// A limit on "a * b * c" is one on "a * b" too, unless c is 0, and then there
/// is no work to get wrong. So is a limit on "a * b + c", since c is a size.
static void addLimitedFactorsArePositive(Term Value, Facts &Known) {
  using Kind = symbolic::Predicate::Kind;
  const auto IsInValue = [&](const Atom *Factor) {
    return shareSymbol(Factor->Mentions, Value->Mentions);
  };
  for (Condition Fact : to_vector(Known.all())) {
    if (!shareSymbol(Fact->Mentions, Value->Mentions))
      continue;
    // In 64 bits the limit is "c == 0 || a <= SIZE_MAX / b / c".
    if (Fact->Shape == Kind::Any)
      for (Condition Part : Fact->Parts)
        if (Part->Shape == Kind::NonNegative)
          addDivisorsArePositive(Part->Value, Known);
    if (Fact->Shape != Kind::NonNegative || Fact->Value->Sum.size() < 2 ||
        !Fact->Value->Sum[0].Factors.empty() ||
        any_of(drop_begin(Fact->Value->Sum),
               [](const auto &Part) { return Part.Coefficient > 0; }))
      continue;
    for (const symbolic::Monomial &Part : Fact->Value->Sum)
      for (const Atom *Factor : Part.Factors)
        if (Part.Factors.size() > 1 && any_of(Part.Factors, IsInValue))
          Known.add(Factor->Alone >= 1);
        else if (!IsInValue(Factor) && Factor->Bounds.High > 0)
          Known.add(Factor->Alone >= 0);
  }
}

/// What the facts leave unsaid, but every real run satisfies.
static void addCommonSense(const RuleContext &Ctx, const Valuation &Ranges,
                           Term Value, Facts &Known) {
  constexpr Integer MaxThreads = 1024;
  Term Threads = Ctx.Terms.number(1);
  for (const Atom *Size : blockSizesIn(Ctx, Value))
    Threads = Threads * Size->Alone;
  Known.add(Threads <= MaxThreads);
  addDivisorsArePositive(Value, Known);
  addLimitedFactorsArePositive(Value, Known);
  for (const Atom *Symbol : Value->Mentions) {
    // Sizes count as non-negative until a negative one is seen to arrive.
    if (Ranges.of(Symbol).High > 0 &&
        Symbol->Known != symbolic::Knowledge::Lost)
      Known.add(Symbol->Alone >= 0);
    // Only an empty tensor has sizes that its total does not bound.
    if (const Tensor *Of = Ctx.about(Symbol).Of)
      for (Term Size : make_second_range(Of->Sizes))
        if (!is_contained(Value->Mentions, Size.atom()))
          Known.add(Size >= 1);
  }
}

/// That no step on the way to a value wraps: such a step is to blame itself.
static SmallVector<Condition> stepsFit(const Int &Computed) {
  constexpr size_t MaxSteps = 12;
  SmallVector<Condition> Fits;
  Computed.walk([&](const Int &Step) {
    if (Step.Bits <= 32 && Step.Number != Computed.Number &&
        Step.Made != Int::Op::Counter)
      if (const Condition Fit =
              Step.Number <=
              symbolic::Range::ofType(Step.Bits, Step.Signed).High;
          !Fit.isTrue() && !Fit.isFalse() && !is_contained(Fits, Fit) &&
          all_of(Fit->Mentions, [&](const Atom *Symbol) {
            return is_contained(Computed.Number->Mentions, Symbol);
          }))
        Fits.push_back(Fit);
    return Fits.size() < MaxSteps && Step.Made != Int::Op::Counter &&
           Step.Made != Int::Op::Other;
  });
  return Fits;
}

/// Prefers values at which no earlier step wraps.
static symbolic::Answer ask(Facts Known, const Int &Computed, Integer Limit,
                            const symbolic::Question &How) {
  symbolic::Answer Reply = Known.decide(Computed.Number <= Limit, How);
  if (Reply.Result != Result::Fails)
    return Reply;
  const SmallVector<Condition> Fits = stepsFit(Computed);
  if (all_of(Fits, [&](Condition Fit) {
        return Reply.Counterexample.of(Fit) == true;
      }))
    return Reply;
  for (Condition Fit : Fits)
    Known.add(Fit);
  return Known.decide(Computed.Number <= Limit, How);
}

/// A lost factor that nothing caps can make a product as large as it likes,
/// even if the search does not find how.
static bool capsAllThatIsLost(const Facts &Known, Term Value) {
  const Valuation Ranges = Known.ranges(Value->Mentions);
  const auto Lost = make_filter_range(Value->Mentions, [](const Atom *Symbol) {
    return Symbol->Known == symbolic::Knowledge::Lost;
  });
  return !Lost.empty() && all_of(Lost, [&](const Atom *Symbol) {
    return Ranges.of(Symbol).High <
           std::min<Integer>(Symbol->Bounds.High, INT32_MAX);
  });
}

Excess exceeds(const RuleContext &Ctx, const Run &In, const Facts &Known,
               analysis::Path Reached, const Int &Computed, Integer Limit,
               Purpose For) {
  const Term Value = Computed.Number;
  const Valuation Ranges = Known.ranges(Value->Mentions);
  if (Ranges.of(Value).High <= Limit)
    return {};
  const auto IsVetted = [&](const Atom *Symbol) {
    return Ctx.checkerOf(Reached, Symbol) != nullptr;
  };
  const auto Why = [&](bool IsBlind) -> std::optional<Doubt> {
    if (!Ctx.wantsSites())
      return std::nullopt;
    const Doubt Found =
        doubtAbout(Ctx, In, Reached, Value->Mentions,
                   Computed.Source ? Ctx.Text.text(*Computed.Source) : "");
    // What is unknown then is what other functions left in a field.
    return IsBlind && Found.Is == Doubt::Kind::CallersDecide
               ? Doubt{Doubt::Kind::UnknownValue, {Found.Details[1]}}
               : Found;
  };
  // Unseen code that was given a tensor seldom limits its size: that is no
  // excuse for a kernel.
  if (any_of(Value->Mentions, [&](const Atom *Symbol) {
        return IsVetted(Symbol) && !Ctx.about(Symbol).Of;
      }))
    return {.Why = Why(false)};

  Facts Sized = Known;
  addCommonSense(Ctx, Ranges, Value, Sized);
  symbolic::Question How{threshold(Ctx, Ranges, Value, Limit),
                         /*AssignEstimates=*/true, /*Smallest=*/true,
                         /*ProveIfBlind=*/false};
  symbolic::Answer Reply = any_of(Value->Mentions, IsVetted)
                               ? symbolic::Answer{Result::Blind}
                               : ask(Sized, Computed, Limit, How);
  if (Reply.Result == Result::Holds)
    return {};
  if (Reply.Result == Result::Undecided)
    return {.Why = Doubt{Doubt::Kind::ProverLimit}};

  // A caller whose values were lost may still rule the failure out, or the
  // values that show it.
  const Outcome Found =
      Reply.Result == Result::Fails ? Outcome::Fails : Outcome::Blind;
  const bool Bounded = any_of(In.LostBounds, [&](Condition Bound) {
    return shareSymbol(Bound->Mentions, Value->Mentions);
  });
  if (Found == Outcome::Blind ? For == Purpose::Excuse : Bounded) {
    for (Condition Bound : In.LostBounds)
      Sized.add(Bound);
    How.AssignLost = true;
    symbolic::Answer Loose = ask(Sized, Computed, Limit, How);
    if (Loose.Result == Result::Holds)
      return {};
    if (Loose.Result == Result::Undecided && capsAllThatIsLost(Sized, Value))
      return {.Why = Why(true)};
    if (Loose.Result == Result::Fails)
      Reply = std::move(Loose);
  }
  return {Found,
          Reply.Result == Result::Fails
              ? wordValues(Ctx, Reply.Counterexample, Computed)
              : "",
          Why(Found == Outcome::Blind)};
}

} // namespace cuda_tidy::rules
