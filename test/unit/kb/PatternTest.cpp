#include "kb/Pattern.h"
#include "Faults.h"
#include "llvm/ADT/STLExtras.h"
#include <random>
#include <regex>

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

bool matches(const Pattern &Parsed, StringRef Text) {
  std::string Folded;
  appendFolded(Text, Folded);
  return any_of(Parsed.Branches, [&](const Pattern::Branch &Branch) {
    return Branch.matches(Folded);
  });
}

bool matches(StringRef Source, StringRef Text) {
  return matches(valueOf(Pattern::parse(Source)), Text);
}

std::string fault(StringRef Source) { return faultOf(Pattern::parse(Source)); }

TEST(Pattern, IgnoresCaseAndWhiteSpace) {
  EXPECT_TRUE(matches("illegal memory access", "an ILLEGAL mem\nory  access"));
  EXPECT_TRUE(matches(R"(code\s+\d+ in [A-Z]+)", "Code 12 in abc"));
  EXPECT_TRUE(matches(R"(a.b\Wc[^x]d[ :]e)", "a b c d e"));
  EXPECT_TRUE(matches("no\u00A0break", "no break"));
  EXPECT_FALSE(matches("illegal memory access", "illegal access"));
}

TEST(Pattern, ReadsTheSyntaxOfPython) {
  EXPECT_TRUE(
      matches(R"((?i)\bfoo(?:bar|)(?P<n>\d{2,}).*?end$)", "foo123 end"));
  EXPECT_TRUE(matches(R"(size {a} \* [\]^-])", "size {a} * ^"));
  EXPECT_TRUE(matches("错误[：:]显存不?足", "错误：显存足"));
  EXPECT_FALSE(matches("错误[：:]显存", "错误，显存"));
  EXPECT_FALSE(matches("^killed", "not killed"));
}

TEST(Pattern, KnowsWhichLiteralsEveryMatchHas) {
  const Pattern Parsed =
      valueOf(Pattern::parse(R"(ab (x|y) long one?\d|Other)"));
  EXPECT_EQ(Parsed.Branches.at(0).Literals,
            (std::vector<std::string>{"longon", "ab"}));
  EXPECT_EQ(Parsed.Branches.at(0).Choices.at(0),
            (std::vector<std::string>{"x", "y"}));
  EXPECT_EQ(Parsed.Branches.at(1).Literals, std::vector<std::string>{"other"});
}

TEST(Pattern, NamesEachFault) {
  for (const auto &[Source, Cause] :
       {std::pair{"(a", "missing ')'"},
        {"a)", "unmatched ')'"},
        {"[a", "missing ']'"},
        {"*a", "'*' has nothing to repeat"},
        {"a\\", "it ends in a backslash"},
        {"\\p{L}", "unknown escape '\\p'"},
        {"[z-a]", "a range must be ASCII, and ascend"},
        {"a{3,2}", "a repetition's counts are in the wrong order"},
        {"a{256}", "a repetition count must be a number up to 255"},
        {"(a*)\\1", "back-references are not supported"},
        {"a(?=b)", "look-around"},
        {"", "it matches the empty text"},
        {"a|.*", "it matches the empty text"},
        {"((a{255}){255}){255}", "more than 2000 characters"}})
    EXPECT_TRUE(startsWith(fault(Source), Cause)) << Source;
  EXPECT_EQ(fault(repeat("(", 100'000)), "groups nested deeper than 16");
}

// An engine that backtracks would never finish these.
TEST(Pattern, DoesNotBacktrack) {
  for (const char *Source : {"(a+)+[bc]", "(a|aa)*[bc]", "(.*a){20}[bc]"})
    EXPECT_FALSE(matches(Source, repeat("a", 5000))) << Source;
}

class RandomPatterns {
public:
  std::string pattern(int Depth = 0) {
    std::string Result;
    for (unsigned Count = 1 + Random() % 3; Count > 0; --Count) {
      if (Depth < 2 && Random() % 4 == 0)
        Result += "(" + pattern(Depth + 1) + "|" + pattern(Depth + 1) + ")" +
                  pick({"", "?", "{2}"});
      else
        Result += pick({"a", "b", "1", "-", "\\]", "[ab]", "[a1-]", "[\\]^]",
                        "\\d", "\\w", "\\S", "[^a\\s]"}) +
                  pick({"", "", "", "?", "*", "+", "+?", "{2}", "{1,2}"});
    }
    return Result;
  }

  std::string text() {
    std::string Result;
    for (unsigned Count = Random() % 8; Count > 0; --Count)
      Result += pick({"a", "b", "1", "-", "]", "^"});
    return Result;
  }

private:
  std::string pick(ArrayRef<const char *> Choices) {
    return Choices[Random() % Choices.size()];
  }

  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Random{1};
};

TEST(Pattern, AgreesWithTheStandardLibrary) {
  RandomPatterns Make;
  int Matched = 0, Compared = 0;
  for (int Round = 0; Round < 1000; ++Round) {
    const std::string Source = Make.pattern();
    const std::regex Oracle(Source);
    Expected<Pattern> Parsed = Pattern::parse(Source);
    ASSERT_EQ(!Parsed, std::regex_search("", Oracle)) << Source;
    if (errorToBool(Parsed.takeError()))
      continue;
    for (int Sample = 0; Sample < 20; ++Sample, ++Compared) {
      const std::string Text = Make.text();
      const bool Wanted = std::regex_search(Text, Oracle);
      ASSERT_EQ(matches(*Parsed, Text), Wanted) << Source << " on " << Text;
      Matched += Wanted;
    }
  }
  EXPECT_GT(Matched, Compared / 10);
  EXPECT_LT(Matched, Compared * 9 / 10);
}

} // namespace
} // namespace cuda_tidy::kb
