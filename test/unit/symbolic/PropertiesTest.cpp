// Compares the prover with brute force, on random problems over small ranges.

#include "symbolic/Algebra.h"
#include "symbolic/Prover.h"
#include <array>
#include <functional>
#include <gtest/gtest.h>
#include <map>
#include <random>

namespace cuda_tidy::symbolic {
namespace {

using Verdict = Answer::Verdict;
constexpr unsigned SymbolCount = 3, Seeds = 4000;
using Point = std::array<Integer, SymbolCount>;

/// A term or condition, and the same in plain C++, which shares no code with
/// the algebra.
template <typename Symbolic, typename Concrete> struct Twin {
  Symbolic Ours;
  std::function<Concrete(const Point &)> At;
  std::string Text;
};
using Number = Twin<Term, Integer>;
using Truth = Twin<Condition, bool>;

/// Random symbols and facts, and every point that their ranges allow.
class Problem {
public:
  explicit Problem(unsigned Seed, Provenance Last = Provenance::Input)
      : Random(Seed), Text("seed " + std::to_string(Seed)) {
    for (unsigned Index = 0; Index < SymbolCount; ++Index) {
      const Integer Low = between(-4, 2), High = Low + between(1, 7);
      const Term Symbol = Terms.symbol(
          {Low, High}, Index + 1 == SymbolCount ? Last : Provenance::Input);
      const std::string Name(1, "xyz"[Index]);
      Unknowns.push_back(
          {Symbol, [Index](const Point &P) { return P[Index]; }, Name});
      Text += ", " + Name + " in " + toString(Low) + ".." + toString(High);
      std::vector<Point> Extended;
      for (Point Each : Points)
        for (Each[Index] = Low; Each[Index] <= High; ++Each[Index])
          Extended.push_back(Each);
      Points = std::move(Extended);
    }
    for (int Count = between(0, 3); Count > 0; --Count) {
      Given.push_back(truth(1));
      Known.add(Given.back().Ours);
      Text += ", given " + Given.back().Text;
    }
  }

  Number number(int Depth) {
    if (Depth <= 0)
      return leaf();
    const Number L = number(Depth - 1), R = number(Depth - between(1, 2));
    switch (between(0, 9)) {
    case 0:
    case 1:
      return apply(L, "+", R, std::plus());
    case 2:
      return apply(L, "-", R, std::minus());
    case 3:
    case 4:
      return apply(L, "*", R, std::multiplies());
    case 5:
      return apply(L, "/", divisor(R), std::divides());
    case 6:
      return apply(L, "%", divisor(R), std::modulus());
    case 7:
      return {minimum(L.Ours, R.Ours),
              [L, R](const Point &P) { return std::min(L.At(P), R.At(P)); },
              "min(" + L.Text + ", " + R.Text + ")"};
    case 8:
      return {maximum(L.Ours, R.Ours),
              [L, R](const Point &P) { return std::max(L.At(P), R.At(P)); },
              "max(" + L.Text + ", " + R.Text + ")"};
    default:
      return choice(truth(Depth - 1), L, R);
    }
  }

  Truth truth(int Depth) {
    if (Depth > 0 && between(0, 3) == 0) {
      const Truth L = truth(Depth - 1), R = truth(Depth - 1);
      return between(0, 1) ? apply(L, "&&", R, std::logical_and())
                           : apply(L, "||", R, std::logical_or());
    }
    const Number L = number(Depth), R = number(Depth - 1);
    switch (between(0, 4)) {
    case 0:
      return equality(L, R);
    case 1:
      return negation(equality(L, R));
    case 2:
      return apply(L, "<", R, std::less());
    default:
      return apply(L, ">=", R, std::greater_equal());
    }
  }

  bool allows(const Point &P) const {
    return llvm::all_of(Given, [&](const Truth &Fact) { return Fact.At(P); });
  }

  /// A counterexample may leave a range, if any value of it will do.
  bool within(const Valuation &Values, const Point &P) const {
    for (unsigned Index = 0; Index < SymbolCount; ++Index)
      if (!Values.of(Unknowns[Index].Ours).contains(P[Index]))
        return false;
    return true;
  }

private:
  // Unlike the standard distributions, this is the same in every library.
  int between(int Low, int High) { return Low + Random() % (High - Low + 1); }

  static Number constant(Term Value) {
    const Integer Known = *Value.constant();
    return {Value, [Known](const Point &) { return Known; }, toString(Known)};
  }

  Number leaf() {
    return between(0, 2) ? Unknowns[between(0, SymbolCount - 1)]
                         : constant(Terms.number(between(-3, 8)));
  }

  /// C gives no meaning to a division by zero.
  Number divisor(const Number &Value) {
    if (llvm::all_of(Points, [&](const Point &P) { return Value.At(P) != 0; }))
      return Value;
    return choice(equality(Value, constant(Terms.number(0))),
                  constant(Terms.number(2)), Value);
  }

  template <typename S, typename C, typename Operation>
  static Twin<std::invoke_result_t<Operation, S, S>,
              std::invoke_result_t<Operation, C, C>>
  apply(const Twin<S, C> &L, const char *Sign, const Twin<S, C> &R,
        Operation Op) {
    return {Op(L.Ours, R.Ours),
            [L, R, Op](const Point &P) { return Op(L.At(P), R.At(P)); },
            "(" + L.Text + " " + Sign + " " + R.Text + ")"};
  }

  static Truth equality(const Number &L, const Number &R) {
    return {equals(L.Ours, R.Ours),
            [L, R](const Point &P) { return L.At(P) == R.At(P); },
            "(" + L.Text + " == " + R.Text + ")"};
  }

  static Truth negation(const Truth &Test) {
    return {!Test.Ours, [Test](const Point &P) { return !Test.At(P); },
            "!" + Test.Text};
  }

  static Number choice(const Truth &If, const Number &L, const Number &R) {
    return {select(If.Ours, L.Ours, R.Ours),
            [If, L, R](const Point &P) { return If.At(P) ? L.At(P) : R.At(P); },
            "(" + If.Text + " ? " + L.Text + " : " + R.Text + ")"};
  }

  std::mt19937 Random;
  Algebra Terms;
  std::vector<Number> Unknowns;

public:
  std::vector<Point> Points{Point{}};
  std::vector<Truth> Given;
  Facts Known;
  std::string Text;
};

TEST(SymbolicProperties, WhatHoldsIsNeverRefutedByBruteForce) {
  std::map<Verdict, unsigned> Seen;
  unsigned NeededFacts = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Problem Case(Seed, Seed % 4 ? Provenance::Input : Provenance::Unknown);
    const Truth Claim = Case.truth(2);
    const Verdict Result = Case.Known.decide(Claim.Ours).Result;
    ++Seen[Result];
    if (Result != Verdict::Holds && !Case.Known.prove(Claim.Ours))
      continue;
    bool Reached = false;
    for (const Point &P : Case.Points)
      if (Case.allows(P)) {
        Reached = true;
        ASSERT_TRUE(Claim.At(P)) << Case.Text << ": " << Claim.Text;
      }
    NeededFacts += Reached && !llvm::all_of(Case.Points, Claim.At);
  }
  EXPECT_GT(Seen[Verdict::Holds], Seeds / 4);
  EXPECT_GT(Seen[Verdict::Fails], Seeds / 5);
  EXPECT_GT(Seen[Verdict::DependsOnUnknown], Seeds / 50);
  EXPECT_GT(NeededFacts, Seeds / 100);
}

TEST(SymbolicProperties, CounterexamplesFailAndSatisfyTheFacts) {
  unsigned Refuted = 0, FactsChecked = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Problem Case(Seed);
    const Truth Claim = Case.truth(2);
    const std::optional<Valuation> Values = Case.Known.refute(Claim.Ours);
    if (!Values)
      continue;
    ++Refuted;
    SCOPED_TRACE(Case.Text + ": " + Claim.Text);
    std::vector<Point> Meant;
    llvm::copy_if(Case.Points, std::back_inserter(Meant),
                  [&](const Point &P) { return Case.within(*Values, P); });
    ASSERT_FALSE(Meant.empty());
    ASSERT_TRUE(llvm::none_of(Meant, Claim.At));
    for (const Truth &Fact : Case.Given) {
      if (!shareSymbol(Fact.Ours->Mentions, Claim.Ours->Mentions))
        continue;
      ++FactsChecked;
      // Each part of a conjunction is a fact of its own, and the symbols of a
      // part that does not bear on the claim get no value.
      if (Fact.Ours->Shape != Predicate::Kind::All)
        ASSERT_TRUE(llvm::all_of(Meant, Fact.At)) << Fact.Text;
      else if (llvm::any_of(Case.Points, Fact.At))
        ASSERT_TRUE(llvm::any_of(Meant, Fact.At)) << Fact.Text;
    }
  }
  EXPECT_GT(Refuted, Seeds / 4);
  EXPECT_GT(FactsChecked, Seeds / 10);
}

TEST(SymbolicProperties, RangesContainEveryValue) {
  unsigned Narrowed = 0;
  for (unsigned Seed = 0; Seed < Seeds; ++Seed) {
    Problem Case(Seed);
    const Number Value = Case.number(1 + Seed % 3);
    const Range Always = Value.Ours->Bounds;
    const Range Here = Case.Known.rangeOf(Value.Ours);
    SCOPED_TRACE(Case.Text + ": " + Value.Text);
    for (const Point &P : Case.Points) {
      const Integer Real = Value.At(P);
      ASSERT_TRUE(Always.contains(Real)) << toString(Real);
      ASSERT_TRUE(Here.contains(Real) || !Case.allows(P)) << toString(Real);
    }
    Narrowed += Here != Always;
  }
  EXPECT_GT(Narrowed, Seeds / 20);
}

} // namespace
} // namespace cuda_tidy::symbolic
