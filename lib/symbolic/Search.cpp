// Backtracking over a few telling values for each symbol: small ones, and those
// at which a comparison changes its answer.

#include "symbolic/Search.h"

#include "symbolic/Memo.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;

namespace cuda_tidy::symbolic {
namespace {

using Values = SmallVector<Integer, 24>;

/// One step over deeply nested selects can cost as much as a whole search.
constexpr size_t WorkPerStep = 200;

class Backtracker {
public:
  Backtracker(const SearchProblem &Problem, const Valuation &Start,
              unsigned Steps)
      : Problem(Problem), Current(Start), StepsLeft(Steps),
        MaxWork(Start.work() + Steps * WorkPerStep),
        Assigned(Problem.Unknowns.size()), Uses(Problem.Unknowns.size()),
        Comparisons(Problem.Unknowns.size()) {
    // What Start happens to have evaluated must not stretch the budget.
    Current.forgetResults();
    for (auto [Index, Unknown] : enumerate(Problem.Unknowns))
      IndexOf[Unknown] = Index;
    for (auto [Index, Each] : enumerate(Problem.Conditions)) {
      SmallBitVector &Involved = Involves.emplace_back(Assigned.size());
      for (const Atom *Symbol : Each->Mentions)
        if (const auto Found = IndexOf.find(Symbol); Found != IndexOf.end()) {
          Involved.set(Found->second);
          Uses[Found->second].push_back(Index);
        }
      collect(Each);
      Open.push_back(Current.of(Each) != true);
    }
  }

  std::optional<Valuation> run() {
    SmallBitVector Conflict(Assigned.size());
    if (!extend(Conflict))
      return std::nullopt;
    return Current;
  }

private:
  void collect(Condition Test) {
    if (!Seen.insert(Test.node()).second)
      return;
    for (Condition Part : Test->Parts)
      collect(Part);
    if (!Test->isComparison())
      return;
    for (const Atom *Symbol : Test->Mentions)
      if (const auto Found = IndexOf.find(Symbol); Found != IndexOf.end())
        Comparisons[Found->second].push_back(Test->Value);
    collect(Test->Value);
  }

  void collect(Term Value) {
    for (const Monomial &Part : Value->Sum)
      for (const Atom *Factor : Part.Factors) {
        if (Factor->isSymbol() || !Seen.insert(Factor).second)
          continue;
        if (Factor->Shape == Atom::Kind::Select)
          collect(Factor->Test);
        else
          Divisions.push_back(Factor);
        collect(Factor->First);
        collect(Factor->Second);
      }
  }

  /// The last unknown of an open condition has little choice, so it goes first.
  int nextUnknown() const {
    int Best = -1;
    for (int Index : Open.set_bits()) {
      SmallBitVector Left = Involves[Index];
      Left.reset(Assigned);
      const int First = Left.find_first();
      if (Left.count() == 1)
        return First;
      if (First >= 0 && (Best < 0 || First < Best))
        Best = First;
    }
    if (const int Unset = Assigned.find_first_unset();
        Best < 0 && Unset < static_cast<int>(Problem.Wanted))
      return Unset;
    return Best;
  }

  /// On failure, Conflict names the unknowns whose values are to blame.
  bool extend(SmallBitVector &Conflict) {
    const int Index = nextUnknown();
    if (Index < 0) {
      if (Open.any())
        Conflict = Involves[Open.find_first()];
      return Open.none();
    }
    const Atom *Symbol = Problem.Unknowns[Index];
    const Range Bounds = Current.of(Symbol);
    const SmallBitVector OpenBefore = Open;
    Values Candidates = firstGuesses(Symbol, Bounds);
    const size_t Guesses = Candidates.size();
    Assigned.set(Index);
    for (size_t At = 0;
         At < Candidates.size() && StepsLeft > 0 && Current.work() < MaxWork;
         ++At) {
      --StepsLeft;
      Current.set(Symbol, Range::of(Candidates[At]));
      SmallBitVector Blamed(Assigned.size());
      if (consistent(Index, Blamed) && extend(Blamed))
        return true;
      Open = OpenBefore;
      if (!Blamed.test(Index)) {
        Conflict = Blamed;
        break;
      }
      Conflict |= Blamed;
      if (At + 1 == Guesses)
        addTurningPoints(Index, Bounds, Candidates);
    }
    Assigned.reset(Index);
    Current.set(Symbol, Bounds);
    return false;
  }

  bool consistent(int Index, SmallBitVector &Blamed) {
    for (unsigned Use : Uses[Index]) {
      if (!Open.test(Use))
        continue;
      const std::optional<bool> Holds = Current.of(Problem.Conditions[Use]);
      if (Holds == true) {
        Open.reset(Use);
      } else if (Holds || !Involves[Use].test(Assigned)) {
        Blamed = Involves[Use];
        return false;
      }
    }
    return true;
  }

  static void offer(Values &Candidates, Integer Value, Range Bounds) {
    if (Bounds.contains(Value) && magnitude(Value) < Huge &&
        !is_contained(Candidates, Value))
      Candidates.push_back(Value);
  }

  Values firstGuesses(const Atom *Symbol, Range Bounds) const {
    Values Candidates;
    const auto Preferred = Problem.Preferred.find(Symbol);
    const Integer First =
        Preferred == Problem.Preferred.end() ? 1 : Preferred->second;
    Candidates.push_back(std::clamp(First, Bounds.Low, Bounds.High));
    offer(Candidates, Candidates[0] + 1, Bounds);
    return Candidates;
  }

  void addTurningPoints(int Index, Range Bounds, Values &Candidates) {
    const Atom *Symbol = Problem.Unknowns[Index];
    const Integer Guess = Candidates[0];
    const auto OfferAround = [&](Integer Value) {
      for (Integer Near : {Value, Value + 1, Value - 1})
        offer(Candidates, Near, Bounds);
    };
    if (Bounds.High - Bounds.Low > 3) {
      for (Term Compared : Comparisons[Index])
        if (const std::optional<Integer> Root =
                Current.work() < MaxWork ? root(Compared, Symbol, Bounds)
                                         : std::nullopt)
          OfferAround(*Root);
      for (const Atom *Division : Divisions)
        if (const Range By = Current.of(Division->Second);
            By.isPoint() && By.Low > 1 &&
            is_contained(Division->First->Mentions, Symbol))
          offer(Candidates, (Guess / By.Low + 1) * By.Low, Bounds);
    }
    for (Integer Value : {Integer(3), Integer(1), Integer(2), Integer(0),
                          Integer(8), Integer(1) << 10, Integer(1) << 16,
                          Bounds.High, Integer(-1), Bounds.Low})
      offer(Candidates, Value, Bounds);
  }

  /// Where Value changes its sign as Symbol grows, if the other symbols in it
  /// all have values.
  std::optional<Integer> root(Term Value, const Atom *Symbol, Range Bounds) {
    const auto At = [&](Integer Point) {
      Current.set(Symbol, Range::of(Point));
      return Current.of(Value);
    };
    Integer Low = std::clamp<Integer>(1, Bounds.Low, Bounds.High);
    const Range First = At(Low), Second = At(Low + 1);
    if (!First.isPoint() || !Second.isPoint())
      return std::nullopt;
    if (const Integer Slope = Second.Low - First.Low; Slope != 0) {
      const Integer Linear = Low - First.Low / Slope;
      if (const Range There = At(Linear);
          There.isPoint() && magnitude(There.Low) < magnitude(Slope))
        return Linear;
    }
    Integer High = std::min(Bounds.High, Integer(1) << 64);
    const bool StartsNegative = First.Low < 0;
    if ((At(High).Low < 0) == StartsNegative)
      return std::nullopt;
    while (High - Low > 1) {
      const Integer Middle = Low + (High - Low) / 2;
      ((At(Middle).Low < 0) == StartsNegative ? Low : High) = Middle;
    }
    return High;
  }

  const SearchProblem &Problem;
  Valuation Current;
  unsigned StepsLeft;
  const size_t MaxWork;
  SmallBitVector Assigned;
  /// The conditions that are not yet known to hold.
  SmallBitVector Open;
  SmallDenseMap<const Atom *, unsigned, 16> IndexOf;
  SmallVector<SmallBitVector> Involves;
  SmallVector<SmallVector<unsigned>> Uses;
  SmallVector<SmallVector<Term>> Comparisons;
  SmallVector<const Atom *> Divisions;
  SmallPtrSet<const void *, 32> Seen;
};

} // namespace

std::optional<Valuation> search(const SearchProblem &Problem,
                                const Valuation &Start, unsigned Steps) {
  Fingerprint Question(Problem.Conditions, Start);
  Question.addNumber(Steps);
  Question.addNumber(Problem.Wanted);
  for (const Atom *Each : Problem.Unknowns) {
    Question.add(Each);
    const auto Preferred = Problem.Preferred.find(Each);
    Question.addNumber(
        Preferred == Problem.Preferred.end() ? 1 : Preferred->second);
  }
  // The range of each unknown.
  using Solution = std::optional<SmallVector<Range, 0>>;
  const auto Solve = [&]() -> Solution {
    const auto Found = Backtracker(Problem, Start, Steps).run();
    if (!Found)
      return std::nullopt;
    return map_to_vector<0>(Problem.Unknowns,
                            [&](const Atom *Each) { return Found->of(Each); });
  };
  const Solution Known = recall<Solution>(Question, Solve);
  if (!Known)
    return std::nullopt;
  Valuation Values = Start;
  for (const auto [Symbol, Bounds] : zip(Problem.Unknowns, *Known))
    Values.set(Symbol, Bounds);
  return Values;
}

} // namespace cuda_tidy::symbolic
