#include "kb/Pattern.h"
#include "Faults.h"
#include <random>
#include <regex>

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

bool matches(const Pattern &Parsed, StringRef Text) {
  std::string Folded;
  appendFolded(Text, Folded);
  const bool Matches = Parsed.matches(Text);
  EXPECT_TRUE(!Matches || Parsed.mayMatch(Folded)) << Parsed.Source;
  return Matches;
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

TEST(Pattern, FindsWordBoundaries) {
  for (const char *Text : {"oom", "an OOM here", "(oom)", "an\nO\nOM\nhere",
                           "显存OOM了", "\xFFoom\xFF"})
    EXPECT_TRUE(matches(R"(\bOOM\b)", Text)) << Text;
  for (const char *Text : {"no room", "ooms", "CUDA_OOM", "oom2"})
    EXPECT_FALSE(matches(R"(\bOOM\b)", Text)) << Text;
  EXPECT_TRUE(matches(R"(^\bcode\b \b\d+\b$)", "code 12"));
  EXPECT_FALSE(matches(R"(^\bcode\b \b\d+\b$)", "code12"));
  EXPECT_FALSE(matches(R"(\bcode 1\b)", "code 12"));
  // RE2's own \b would refuse these.
  EXPECT_TRUE(matches(R"(\b错误\b)", "a 错误 b"));
  EXPECT_TRUE(matches(R"(\b--flag:\b)", "bad --flag: -1"));
}

// Entries of format version 1 rely on these.
TEST(Pattern, ReadsWhatRE2RefusesOrReadsOtherwise) {
  for (const auto &[Source, Match, Miss] : {
           std::tuple{"xa{,2}y", "xaay", "xaaay"},
           {"xa{,}y", "xaaay", "xa{,}y"},
           {"xa{02}y", "xaay", "xay"},
           {"a{2}{3}", "aa{3}", "aaaaaa"},
           {"{2}a", "{2}a", "aa"},
           {"a +b", "ab", "aa"},
           {R"(a\s{3}\n\tb)", "ab", "a-b"},
           {R"(a[^\n]b)", "a-b", "a b"},
           {R"(a[\W]b)", "a b", "akb"},
           {"a[^B]c", "adc", "abc"},
           {"(?<n>a)(?P<n>b)(?P<c d>c)(?)", "abc", "ab"},
           {R"(\错[\误\s]x)", "错x", "错了x"},
           {"a错{2}b", "a错错b", "a错b"},
           {"错误a|错误b", "x错误b", "x错误c"},
           {"a.{3}b", "a错b", "a错误b"},
           {"x.y", "x\xFFy", "x\xFF\xFFy"},
           {"É", "É", "é"},
       }) {
    EXPECT_TRUE(matches(Source, Match)) << Source;
    EXPECT_FALSE(matches(Source, Miss)) << Source;
  }
  EXPECT_TRUE(matches("^(a{250}){7}$", repeat("a", 1750)));
  EXPECT_FALSE(matches("^(a{250}){7}$", repeat("a", 1749)));
  EXPECT_TRUE(matches("a(.{0,250}){7}b", "a" + repeat("-", 1750) + "b"));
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
        {"\\b", "it matches the empty text"},
        {"a(((\\b|){255}){255}){255}", "more than 2000 characters"},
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
