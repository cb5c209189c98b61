// Shows by example what the algebra and the prover promise.

#include "symbolic/Algebra.h"
#include "symbolic/Prover.h"
#include <gtest/gtest.h>

namespace cuda_tidy::symbolic {
namespace {

using Verdict = Answer::Verdict;
constexpr Integer IntMax = 2147483647;

struct Symbolic : testing::Test {
  Term size(Provenance Source = Provenance::Input) {
    return Terms.symbol({0, IntMax}, Source);
  }

  Algebra Terms;
  Term M = size(), N = size();
};

bool isUnknown(Term Value) {
  const Atom *Alone = Value.atom();
  return Alone && Alone->isSymbol() && Alone->Source == Provenance::Unknown;
}

TEST_F(Symbolic, EqualPolynomialsAreOneObject) {
  EXPECT_TRUE(M * N == N * M);
  EXPECT_TRUE((M + N) * (M - N) == M * M - N * N);
  EXPECT_TRUE((M * N - N * M).is(0));
  EXPECT_FALSE(M * N == M + N);
}

TEST_F(Symbolic, TooManyMonomialsGiveAnUnknownSymbol) {
  Term Sum = M;
  for (unsigned Count = 1; Count < Algebra::MaxMonomials; ++Count)
    Sum = Sum + size();
  EXPECT_FALSE(Terms.hitLimit());
  Sum = Sum + size();
  EXPECT_TRUE(Terms.hitLimit());
  EXPECT_TRUE(isUnknown(Sum));
  EXPECT_TRUE(Sum->Bounds.contains({0, IntMax * (Algebra::MaxMonomials + 1)}));
}

TEST_F(Symbolic, TooHighADegreeGivesAnUnknownSymbol) {
  const Term Base = Terms.symbol({0, 3}, Provenance::Input);
  Term Power = Base;
  for (unsigned Degree = 1; Degree < Algebra::MaxDegree; ++Degree)
    Power = Power * Base;
  EXPECT_FALSE(Terms.hitLimit());
  EXPECT_TRUE(isUnknown(Power * Base));
  EXPECT_TRUE(Terms.hitLimit());
}

TEST_F(Symbolic, DivisionGuardIsProved) {
  const Facts Guarded =
      Facts().with(N >= 1).with(M <= Terms.number(IntMax) / N);
  EXPECT_TRUE(Guarded.prove(M * N <= IntMax));
  EXPECT_EQ(Guarded.decide(M * N <= IntMax).Result, Verdict::Holds);
  EXPECT_FALSE(Guarded.prove(M * N <= IntMax - 1));
}

TEST_F(Symbolic, UnguardedProductFailsForValuesThatWrap) {
  const std::optional<Valuation> Values = Facts().refute(M * N <= IntMax);
  ASSERT_TRUE(Values);
  ASSERT_TRUE(Values->of(M).isPoint() && Values->of(N).isPoint());
  EXPECT_TRUE(Values->of(M).Low * Values->of(N).Low > IntMax);
}

TEST_F(Symbolic, AnUnknownSymbolBlocksAnAnswerUnlessAFactSettlesIt) {
  const Term Untracked = size(Provenance::Unknown);
  EXPECT_EQ(Facts().decide(Untracked >= M).Result, Verdict::DependsOnUnknown);
  EXPECT_EQ(Facts().with(Untracked > M).decide(Untracked >= M).Result,
            Verdict::Holds);
}

TEST_F(Symbolic, EstimatesAreAssignedOnlyOnRequest) {
  const Condition Claim = size(Provenance::Estimate) >= M;
  Question How;
  EXPECT_EQ(Facts().decide(Claim, How).Result, Verdict::DependsOnUnknown);
  How.AssignEstimates = true;
  EXPECT_EQ(Facts().decide(Claim, How).Result, Verdict::Fails);
}

} // namespace
} // namespace cuda_tidy::symbolic
