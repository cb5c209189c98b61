#include "rules/size/Limit.h"

#include "domain/Thresholds.h"
#include "rules/size/Example.h"

using namespace llvm;

namespace cuda_tidy::rules {

using Result = symbolic::Answer::Verdict;

/// The symbols that make a value grow, and those that only cap it.
static void collectGrowing(Term Value, symbolic::Symbols &Growing,
                           symbolic::Symbols &Caps, unsigned Depth = 0) {
  for (const symbolic::Monomial &Part : Value->Sum)
    for (const Atom *Factor : Part.Factors) {
      if (Part.Coefficient < 0 || Depth > threshold::TermDepth)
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

static symbolic::Symbols blockSizesIn(const FunctionTrace &In, Term Value) {
  symbolic::Symbols Sizes;
  copy_if(Value->Mentions, std::back_inserter(Sizes), [&](const Atom *Symbol) {
    return In.about(Symbol).Is == Role::BlockSize;
  });
  return Sizes;
}

/// The least value that, given to all growing symbols alike, passes the limit.
static symbolic::Preferences preferredValues(const FunctionTrace &In,
                                             const Valuation &Ranges,
                                             Term Value, Integer Limit) {
  symbolic::Symbols Growing, Caps;
  collectGrowing(Value, Growing, Caps);
  symbolic::Preferences Chosen;
  const Integer Threads = blockSizesIn(In, Value).size() > 1
                              ? threshold::ExampleThreadsPerSide
                              : threshold::ExampleThreads;
  Valuation Trial = Ranges;
  const auto Passes = [&](Integer Common) {
    for (const Atom *Symbol : Value->Mentions) {
      const symbolic::Range Bounds = Ranges.of(Symbol);
      const Role Is = In.about(Symbol).Is;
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

static void addDivisorsArePositive(Term Value, Facts &Assumed,
                                   unsigned Depth = 0) {
  for (const symbolic::Monomial &Part : Value->Sum)
    for (const Atom *Factor : Part.Factors)
      if (Depth < threshold::TermDepth &&
          (Factor->Shape == Atom::Kind::Quotient ||
           Factor->Shape == Atom::Kind::Remainder)) {
        Assumed.add(Factor->Second >= 1);
        addDivisorsArePositive(Factor->First, Assumed, Depth + 1);
      }
}

/// A limit on "a * b * c" is one on "a * b" too, unless c is 0, and then there
/// is no work to get wrong. So is a limit on "a * b + c", since c is a size.
static void addLimitedFactorsArePositive(Term Value, Facts &Assumed) {
  using Kind = symbolic::Predicate::Kind;
  const auto IsInValue = [&](const Atom *Factor) {
    return shareSymbol(Factor->Mentions, Value->Mentions);
  };
  for (Condition Fact : to_vector(Assumed.all())) {
    if (!shareSymbol(Fact->Mentions, Value->Mentions))
      continue;
    // In 64 bits the limit is "c == 0 || a <= SIZE_MAX / b / c".
    if (Fact->Shape == Kind::Any)
      for (Condition Part : Fact->Parts)
        if (Part->Shape == Kind::NonNegative)
          addDivisorsArePositive(Part->Value, Assumed);
    if (Fact->Shape != Kind::NonNegative || Fact->Value->Sum.size() < 2 ||
        !Fact->Value->Sum[0].Factors.empty() ||
        any_of(drop_begin(Fact->Value->Sum),
               [](const auto &Part) { return Part.Coefficient > 0; }))
      continue;
    for (const symbolic::Monomial &Part : Fact->Value->Sum)
      for (const Atom *Factor : Part.Factors)
        if (Part.Factors.size() > 1 && any_of(Part.Factors, IsInValue))
          Assumed.add(Factor->Alone >= 1);
        else if (!IsInValue(Factor) && Factor->Bounds.High > 0)
          Assumed.add(Factor->Alone >= 0);
  }
}

/// What the facts leave unsaid, but every real run satisfies.
static void addUnstatedFacts(const FunctionTrace &In, const Valuation &Ranges,
                             Term Value, Facts &Assumed) {
  Term Threads = In.terms().number(1);
  for (const Atom *Size : blockSizesIn(In, Value))
    Threads = Threads * Size->Alone;
  Assumed.add(Threads <= threshold::Threads);
  addDivisorsArePositive(Value, Assumed);
  addLimitedFactorsArePositive(Value, Assumed);
  for (const Atom *Symbol : Value->Mentions) {
    // A size is taken to be non-negative, unless it is known to be negative.
    if (Ranges.of(Symbol).High > 0 && Symbol->Source != Provenance::Unknown)
      Assumed.add(Symbol->Alone >= 0);
    // Only an empty tensor has sizes that its total does not bound.
    if (const Tensor *Of = In.about(Symbol).Of)
      for (Term Size : make_second_range(Of->Sizes))
        if (!is_contained(Value->Mentions, Size.atom()))
          Assumed.add(Size >= 1);
  }
}

/// Conditions under which no earlier step of a computation wraps. One that
/// does gets its own warning.
static SmallVector<Condition> stepsFit(const Int &Computed) {
  SmallVector<Condition> Fits;
  Computed.walk([&](const Int &Step) {
    if (Step.Bits <= 32 && Step.Number != Computed.Number &&
        Step.Op != Int::Opcode::Counter)
      if (const Condition Fit =
              Step.Number <=
              symbolic::Range::ofType(Step.Bits, Step.Signed).High;
          !Fit.isTrue() && !Fit.isFalse() && !is_contained(Fits, Fit) &&
          all_of(Fit->Mentions, [&](const Atom *Symbol) {
            return is_contained(Computed.Number->Mentions, Symbol);
          }))
        Fits.push_back(Fit);
    return Fits.size() < threshold::EarlierSteps &&
           Step.Op != Int::Opcode::Counter && Step.Op != Int::Opcode::Other;
  });
  return Fits;
}

/// Prefers values at which no earlier step wraps.
static symbolic::Answer ask(Facts Assumed, const Int &Computed, Integer Limit,
                            const symbolic::Question &How) {
  symbolic::Answer Reply = Assumed.decide(Computed.Number <= Limit, How);
  if (Reply.Result != Result::Fails)
    return Reply;
  const SmallVector<Condition> Fits = stepsFit(Computed);
  if (all_of(Fits, [&](Condition Fit) {
        return Reply.Counterexample.of(Fit) == true;
      }))
    return Reply;
  for (Condition Fit : Fits)
    Assumed.add(Fit);
  return Assumed.decide(Computed.Number <= Limit, How);
}

/// An unknown factor that nothing caps can make a product as large as it likes,
/// even if the search does not find how.
static bool capsAllUnknowns(const Facts &Assumed, Term Value) {
  const Valuation Ranges = Assumed.ranges(Value->Mentions);
  const auto Unknown =
      make_filter_range(Value->Mentions, [](const Atom *Symbol) {
        return Symbol->Source == Provenance::Unknown;
      });
  return !Unknown.empty() && all_of(Unknown, [&](const Atom *Symbol) {
    return Ranges.of(Symbol).High <
           std::min<Integer>(Symbol->Bounds.High, INT32_MAX);
  });
}

LimitQuestion::LimitQuestion(const analysis::Analysis &Traces,
                             const FunctionTrace &In, Facts Given,
                             PathCondition Path, const Int &Computed,
                             Integer Limit)
    : Traces(Traces), In(In), Path(Path), Computed(Computed), Limit(Limit),
      Assumed(std::move(Given)) {
  First = askWithInputs();
  // The bounds on unknown symbols may rule out the values that were found.
  if (First.Is == State::Fails &&
      any_of(In.UnknownBounds, [&](Condition Bound) {
        return shareSymbol(Bound->Mentions, Computed.Number->Mentions);
      }))
    First = askWithUnknowns(First);
}

LimitQuestion::Answer LimitQuestion::askWithInputs() {
  const Term Value = Computed.Number;
  const Valuation Ranges = Assumed.ranges(Value->Mentions);
  if (Ranges.of(Value).High <= Limit)
    return {State::Proven};
  bool HasCheckedTensor = false;
  for (const Atom *Symbol : Value->Mentions) {
    if (!checkerOf(In, Path, Symbol))
      continue;
    // Unseen code that was given a tensor seldom limits its size, so it does
    // not suppress a warning in a kernel.
    if (!In.about(Symbol).Of)
      return {State::MaybeChecked};
    HasCheckedTensor = true;
  }

  addUnstatedFacts(In, Ranges, Value, Assumed);
  How = {.Preferred = preferredValues(In, Ranges, Value, Limit),
         .AssignEstimates = true,
         .Smallest = true,
         .ProveDespiteUnknown = false};
  if (HasCheckedTensor)
    return {State::DependsOnUnknown};
  symbolic::Answer Reply = ask(Assumed, Computed, Limit, How);
  if (Reply.Result == Result::Holds)
    return {State::Proven};
  if (Reply.Result == Result::Fails)
    return {State::Fails, std::move(Reply.Counterexample)};
  return {Reply.Result == Result::Undecided ? State::ProverLimit
                                            : State::DependsOnUnknown};
}

LimitQuestion::Answer LimitQuestion::askWithUnknowns(const Answer &Before) {
  for (Condition Bound : In.UnknownBounds)
    Assumed.add(Bound);
  How.AssignUnknown = true;
  symbolic::Answer Reply = ask(Assumed, Computed, Limit, How);
  if (Reply.Result == Result::Holds)
    return {State::Proven};
  if (Reply.Result == Result::Undecided &&
      capsAllUnknowns(Assumed, Computed.Number))
    return {State::Capped};
  if (Reply.Result == Result::Fails)
    return {Before.Is, std::move(Reply.Counterexample)};
  return Before;
}

const LimitQuestion::Answer &LimitQuestion::answer(Purpose For) {
  if (For == Purpose::Finding || First.Is != State::DependsOnUnknown)
    return First;
  if (!Second)
    Second = askWithUnknowns(First);
  return *Second;
}

Outcome LimitQuestion::outcome(Purpose For) {
  const State Is = answer(For).Is;
  return Is == State::Fails              ? Outcome::Fails
         : Is == State::DependsOnUnknown ? Outcome::DependsOnUnknown
                                         : Outcome::Safe;
}

Excess LimitQuestion::excess(Purpose For) {
  Excess Found{outcome(For)};
  if (const std::optional<Valuation> &Values = answer(For).Counterexample)
    Found.Example = exampleOf(In, *Values, Computed);
  return Found;
}

std::optional<Doubt> LimitQuestion::doubt() {
  const State Is = answer(Purpose::Excuse).Is;
  if (Is == State::Proven)
    return std::nullopt;
  if (Is == State::ProverLimit)
    return Doubt{Doubt::Kind::ProverLimit};
  Doubt Why =
      doubtAbout(Traces, In, Path, Computed.Number->Mentions, Computed.Source);
  // If all its own symbols are inputs, the unknown one comes from what other
  // functions left in a field.
  if ((Is == State::Capped || Is == State::DependsOnUnknown) &&
      Why.Is == Doubt::Kind::CallersDecide)
    return Doubt{.Is = Doubt::Kind::UnknownValue, .Value = Why.Value};
  return Why;
}

} // namespace cuda_tidy::rules
