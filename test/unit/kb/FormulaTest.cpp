#include "kb/Formula.h"
#include "Faults.h"

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

std::optional<int64_t> evaluate(StringRef Text, const Definitions &Known = {}) {
  const StringMap<int64_t> Values{{"m", 7}, {"n", 3}, {"x", 5}, {"A.ld", 9}};
  return valueOf(parseFormula(Text, Known)).evaluate([&](StringRef Name) {
    return Values.contains(Name) ? std::optional(Values.at(Name))
                                 : std::nullopt;
  });
}

std::string fault(StringRef Text, const Definitions &Known = {}) {
  return faultOf(parseFormula(Text, Known));
}

TEST(Formula, ComputesAsCDoes) {
  EXPECT_EQ(evaluate("1 + m * n"), 22);
  EXPECT_EQ(evaluate("m - n - 1"), 3);
  EXPECT_EQ(evaluate("n * (n + 1) / 2"), 6);
  EXPECT_EQ(evaluate("-7 / 2"), -3);
  EXPECT_EQ(evaluate("m-1"), 6);
  EXPECT_EQ(evaluate("min(m, n) + 10 * max(m, A.ld)"), 93);
  EXPECT_EQ(evaluate("1 || 0 && 0"), 1);
  EXPECT_EQ(evaluate("!m + 1"), 1);
  EXPECT_EQ(evaluate("0 ? 1 : n == 3 ? 'N' : 2"), 'N');
}

TEST(Formula, ComparesInEveryDirection) {
  for (int Other = 2; Other <= 4; ++Other)
    for (const auto &[Operator, Result] : {std::pair{"<", 3 < Other},
                                           {"<=", 3 <= Other},
                                           {">", 3 > Other},
                                           {">=", 3 >= Other},
                                           {"==", 3 == Other},
                                           {"!=", 3 != Other}})
      EXPECT_EQ(evaluate(("n" + Twine(Operator) + Twine(Other)).str()), Result)
          << Operator << Other;
}

TEST(Formula, HasNoValueWhereArithmeticHasNone) {
  EXPECT_EQ(evaluate("m + absent"), std::nullopt);
  EXPECT_EQ(evaluate("m / 0"), std::nullopt);
  EXPECT_EQ(evaluate("m * 9223372036854775807"), std::nullopt);
  EXPECT_EQ(evaluate("m ? n : absent"), 3);
  EXPECT_EQ(evaluate("0 && absent"), 0);
}

TEST(Formula, PutsTheArgumentInForXOnce) {
  Definitions Known;
  Known["square"] = valueOf(parseFormula("x * x", Known));
  EXPECT_EQ(evaluate("square(x + 1)", Known), 36);
  EXPECT_EQ(valueOf(parseFormula(" square(m) ", Known)).Source, "square(m)");
}

TEST(Formula, ListsItsNames) {
  std::string Names;
  valueOf(parseFormula("a ? b.c : min(d, 1)", {}))
      .forEachName([&](StringRef Name) { Names += Name.str() + " "; });
  EXPECT_EQ(Names, "a b.c d ");
}

TEST(Formula, NamesEachFault) {
  EXPECT_EQ(fault("m +"), "expected a name or a number in formula 'm +'");
  EXPECT_EQ(fault("(m"), "expected ')' in formula '(m'");
  EXPECT_EQ(fault("m % 2"), "unexpected '% 2' in formula 'm % 2'");
  EXPECT_EQ(fault("m ? n"), "expected ':' in formula 'm ? n'");
  EXPECT_EQ(fault("abs(m)"), "unknown function 'abs' in formula 'abs(m)'");
  EXPECT_TRUE(startsWith(fault("99999999999999999999"),
                         "'99999999999999999999' does not fit 64 bits"));
}

TEST(Formula, IsBoundedInSize) {
  Definitions Known;
  Known["f"] = valueOf(parseFormula("x + x", Known));
  for (const std::string &Text :
       {repeat("(", 100'000), repeat("!", 100'000), repeat("1?1:", 100'000),
        repeat("f(", 40) + "m" + repeat(")", 40)})
    EXPECT_TRUE(startsWith(fault(Text, Known), "more than 500 terms"));
}

} // namespace
} // namespace cuda_tidy::kb
