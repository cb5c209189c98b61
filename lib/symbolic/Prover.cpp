#include "symbolic/Prover.h"

#include "symbolic/Algebra.h"
#include "symbolic/Proof.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace llvm;

namespace cuda_tidy::symbolic {
namespace {

/// Most counterexamples are found at once, and most proofs are cheaper than a
/// search that fails, so the proof comes between a short search and a long one.
constexpr unsigned ShortSearch = 120, LongSearch = 800;

struct Slice {
  SmallVector<Condition, 32> Conditions;
  SmallVector<const Atom *, 32> Reached;
};

/// Adds the facts that symbols tie to the slice, nearest first.
void grow(Slice &Part, ArrayRef<Condition> Known) {
  if (Known.empty())
    return;
  AtomSet Reached(*Known[0]->Owner);
  for (const Atom *Symbol : Part.Reached)
    Reached.insert(Symbol);
  SmallVector<Condition, 128> Rest(reverse(Known));
  for (size_t Before = 0; Before != Part.Reached.size();) {
    Before = Part.Reached.size();
    const size_t First = Part.Conditions.size();
    erase_if(Rest, [&](Condition Fact) {
      for (const Atom *Symbol : Fact->Mentions)
        if (Reached.contains(Symbol)) {
          Part.Conditions.push_back(Fact);
          return true;
        }
      return false;
    });
    for (Condition Fact : drop_begin(Part.Conditions, First))
      for (const Atom *Symbol : Fact->Mentions)
        if (Reached.insert(Symbol))
          Part.Reached.push_back(Symbol);
  }
}

Slice sliceFor(Condition Denial, ArrayRef<Condition> Known) {
  Slice Part;
  addConjuncts(Part.Conditions, Denial);
  append_range(Part.Reached, Denial->Mentions);
  grow(Part, Known);
  return Part;
}

/// Which symbols a counterexample may assign. Beside inputs, that is an unknown
/// symbol which is never compared with an input and is not in the claim, such
/// as a status code: it decides only whether the code is reached.
class Freedom {
public:
  Freedom(const Slice &Part, Condition Claim, const Question &How) : How(How) {
    for (const Atom *Symbol : Claim->Mentions)
      if (!isInput(Symbol))
        Entangled.insert(Symbol);
    for (Condition Each : Part.Conditions)
      visit(Each);
  }

  bool allows(const Atom *Symbol) const { return !Entangled.contains(Symbol); }
  bool allowsAll(ArrayRef<const Atom *> Mentions) const {
    return all_of(Mentions, [&](const Atom *Symbol) { return allows(Symbol); });
  }

private:
  bool isInput(const Atom *Symbol) const {
    return How.AssignUnknown || Symbol->Source == Provenance::Input ||
           (Symbol->Source == Provenance::Estimate && How.AssignEstimates) ||
           is_contained(How.Free, Symbol);
  }

  void visit(Condition Test) {
    if (!Seen.insert(Test.node()).second)
      return;
    for (Condition Part : Test->Parts)
      visit(Part);
    const auto IsInput = [&](const Atom *Symbol) { return isInput(Symbol); };
    if (Test->isComparison() && any_of(Test->Mentions, IsInput))
      for (const Atom *Symbol : Test->Mentions)
        if (!isInput(Symbol))
          Entangled.insert(Symbol);
  }

  const Question &How;
  SmallPtrSet<const Atom *, 8> Entangled;
  SmallPtrSet<const Predicate *, 32> Seen;
};

bool satisfies(const Valuation &Values, ArrayRef<Condition> Conditions) {
  return all_of(Conditions,
                [&](Condition Each) { return Values.of(Each) == true; });
}

/// Bisects each of the claim's symbols in turn, and keeps only checked values.
void shrink(Valuation &Values, Condition Claim, ArrayRef<Condition> Conditions,
            const Preferences &Preferred) {
  const bool AsPreferred = all_of(Claim->Mentions, [&](const Atom *Symbol) {
    return Values.of(Symbol).Low <= Preferred.lookup(Symbol) + 16;
  });
  for (const Atom *Symbol :
       AsPreferred ? ArrayRef<const Atom *>() : ArrayRef(Claim->Mentions)) {
    const Range Found = Values.of(Symbol);
    if (!Found.isPoint())
      continue;
    Integer Low = std::max<Integer>(Symbol->Bounds.Low, 1) - 1,
            High = Found.Low;
    while (High - Low > 1) {
      const Integer Middle = Low + (High - Low) / 2;
      Values.set(Symbol, Range::of(Middle));
      (satisfies(Values, Conditions) ? High : Low) = Middle;
    }
    Values.set(Symbol, Range::of(High));
  }
}

} // namespace

Facts::Facts(ArrayRef<Condition> All) {
  for (Condition Fact : All)
    add(Fact);
}

Facts &Facts::add(Condition Fact) {
  if (Fact->Shape != Predicate::Kind::All)
    Known.push_back(Fact);
  else
    append_range(Known, Fact->Parts);
  return *this;
}

static bool anyFalse(ArrayRef<Condition> Known) {
  return any_of(Known, [](Condition Fact) { return Fact.isFalse(); });
}

bool Facts::prove(Condition Claim) const {
  if (Claim.isTrue() || anyFalse(Known))
    return true;
  const Slice Whole = sliceFor(!Claim, Known);
  Valuation Start;
  if (!Start.tighten(Whole.Conditions))
    return true;
  // Any values that break the claim, of unknown symbols too, spare a futile
  // proof.
  const Preferences None = Preferences();
  return !search({Whole.Conditions, Whole.Reached, 0, None}, Start,
                 ShortSearch) &&
         contradict(Whole.Conditions);
}

Valuation Facts::ranges(ArrayRef<const Atom *> About) const {
  Slice Part;
  append_range(Part.Reached, About);
  grow(Part, Known);
  Valuation Ranges;
  return Ranges.tighten(Part.Conditions) ? Ranges : Valuation();
}

Valuation Facts::completed(Valuation Values,
                           ArrayRef<const Atom *> Wanted) const {
  const auto IsInput = [](const Atom *Symbol) {
    return Symbol->Source == Provenance::Input;
  };
  const auto IsOpen = [&](const Atom *Symbol) {
    return IsInput(Symbol) && !Values.of(Symbol).isPoint();
  };
  Slice Part;
  for (const Atom *Symbol : Wanted)
    if (IsOpen(Symbol) && !is_contained(Part.Reached, Symbol))
      Part.Reached.push_back(Symbol);
  const unsigned Count = Part.Reached.size();
  if (Count == 0)
    return Values;
  SmallVector<Condition, 16> OfInputs;
  copy_if(Known, std::back_inserter(OfInputs),
          [&](Condition Fact) { return all_of(Fact->Mentions, IsInput); });
  grow(Part, OfInputs);
  erase_if(Part.Reached, std::not_fn(IsOpen));
  const Preferences None = Preferences();
  return search({Part.Conditions, Part.Reached, Count, None}, Values,
                LongSearch)
      .value_or(Values);
}

Answer Facts::decide(Condition Claim, const Question &How) const {
  using Verdict = Answer::Verdict;
  if (Claim.isTrue() || anyFalse(Known))
    return {Verdict::Holds};
  const Slice Whole = sliceFor(!Claim, Known);
  Valuation Start;
  if (!Start.tighten(Whole.Conditions))
    return {Verdict::Holds};

  // A fact about an unknown symbol cannot be evaluated. It stands in the way
  // only if it also speaks of the claim's symbols.
  const Freedom Free(Whole, Claim, How);
  SmallVector<Condition, 16> Bearing;
  copy_if(Known, std::back_inserter(Bearing), [&](Condition Fact) {
    return Free.allowsAll(Fact->Mentions) ||
           shareSymbol(Fact->Mentions, Claim->Mentions);
  });
  const Slice Part =
      Bearing.size() == Known.size() ? Whole : sliceFor(!Claim, Bearing);
  SmallVector<const Atom *> Unknowns;
  copy_if(Part.Reached, std::back_inserter(Unknowns),
          [&](const Atom *Symbol) { return Free.allows(Symbol); });
  const auto Wanted = count_if(
      Claim->Mentions, [&](const Atom *Symbol) { return Free.allows(Symbol); });
  const SearchProblem Problem{Part.Conditions, Unknowns,
                              static_cast<unsigned>(Wanted), How.Preferred};
  const bool HasUnknown = Unknowns.size() != Part.Reached.size();

  std::optional<Valuation> Found = search(Problem, Start, ShortSearch);
  if (!Found && (!HasUnknown || How.ProveDespiteUnknown) &&
      contradict(Whole.Conditions))
    return {Verdict::Holds};
  if (!Found && !HasUnknown)
    Found = search(Problem, Start, LongSearch);
  // The ranges of unknown symbols were narrowed on the assumption that the
  // claim fails, so the values have to stand without them.
  if (Found)
    for (const Atom *Symbol : Whole.Reached)
      if (!Free.allows(Symbol))
        Found->set(Symbol, Symbol->Bounds);
  if (Found && satisfies(*Found, Part.Conditions)) {
    if (How.Smallest)
      shrink(*Found, Claim, Part.Conditions, How.Preferred);
    return {Verdict::Fails, std::move(*Found)};
  }
  return {HasUnknown ? Verdict::DependsOnUnknown : Verdict::Undecided};
}

std::optional<Valuation> Facts::refute(Condition Claim,
                                       const Question &How) const {
  Answer Reply = decide(Claim, How);
  if (Reply.Result != Answer::Verdict::Fails)
    return std::nullopt;
  return std::move(Reply.Counterexample);
}

} // namespace cuda_tidy::symbolic
