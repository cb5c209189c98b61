#include "kb/Yaml.h"
#include "Faults.h"

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

YamlNode parse(StringRef Text) { return valueOf(parseYaml("f.yaml", Text)); }
std::string fault(StringRef Text) { return faultOf(parseYaml("f.yaml", Text)); }

TEST(Yaml, KnowsTheLineOfEachKeyAndItem) {
  const YamlNode Root = parse("# note\na:\n  - x\n\n  - y\nb: {c: ~}\n");
  EXPECT_EQ(Root["a"].Line, 2U);
  EXPECT_EQ(Root["a"].Children.at(1).Line, 5U);
  EXPECT_EQ(Root["a"].Children.at(1).Text, "y");
  EXPECT_TRUE(Root["b"]["c"].isNull());
  EXPECT_TRUE(Root["absent"]["deeper"].isNull());
}

TEST(Yaml, ReadsTheSameHoweverTheFileWasSaved) {
  std::string Wide = "\xFF\xFE";
  for (const char Letter : StringRef("a: |\r\n  x\r\n  y\r\nb: z\r\n"))
    Wide += {Letter, '\0'};
  for (const std::string &Text : std::vector<std::string>{
           "a: |\n  x\n  y\nb: z", "a: |\r\n  x\r\n  y\r\nb: z\r\n",
           "a: |\r  x\r  y\rb: z\r", "\xEF\xBB\xBF---\na: |\n  x\n  y\nb: z\n",
           Wide}) {
    const YamlNode Root = parse(Text);
    EXPECT_EQ(Root["a"].Text, "x\ny\n");
    EXPECT_EQ(Root["b"].Text, "z");
  }
}

TEST(Yaml, ReadsJsonWithTabsAndEveryEscape) {
  const YamlNode Root = valueOf(parseYaml(
      "f.json",
      "{\n\t\"a\":\"\\u4e2d\\/\\ud83d\\ude00 \\\\ud83d\\\\ude00\"\n}"));
  EXPECT_EQ(Root["a"].Text, "中/😀 \\ud83d\\ude00");
}

TEST(Yaml, NamesTheLineAndCauseOfAFault) {
  EXPECT_TRUE(startsWith(fault("a: 1\nb: [x\n"), "f.yaml:2: end of sequence"));
  EXPECT_EQ(fault("a: 'x\nb: y\n"),
            "f.yaml:2: the file ends inside a quote that is never closed");
  EXPECT_EQ(fault("a: 1\nb: 2\na: 3\n"), "f.yaml:3: duplicate key 'a'");
  EXPECT_EQ(fault("a: 1\n[b]: 2\n"), "f.yaml:2: a key must be text");
  EXPECT_EQ(fault("a: 1\nb: caf\xE9\n"),
            "f.yaml:2: not UTF-8 text; save the file as UTF-8");
  EXPECT_TRUE(startsWith(fault("a: 1\n---\nb: 2\n"),
                         "f.yaml:2: unexpected text after the document"));
}

TEST(Yaml, NamesWhatPastingOrAnEditorLeftBehind) {
  for (const auto &[Text, Cause] :
       {std::pair{"```yaml\na: 1\n```\n", "line 1 is a Markdown fence"},
        {"{\n// note\n\"a\": 1}",
         "line 2 is a comment, which must begin with #"},
        {"a:\n\t- b\n", "line 2 is indented with a tab"},
        {"a:\u00A01\nb: 2\n", "line 1 has a no-break space"}})
    EXPECT_TRUE(fault(Text).ends_with(Cause)) << fault(Text);
}

TEST(Yaml, AFaultCannotActOnTheTerminal) {
  EXPECT_EQ(fault(R"({"\e[2J\n": 1, "\e[2J\n": 2})"),
            "f.yaml:1: duplicate key '\\x1B[2J '");
}

TEST(Yaml, ExpandsAliases) {
  EXPECT_EQ(parse("a: &list [x, y]\nb: *list\n")["b"].Children.at(1).Text, "y");
  EXPECT_EQ(fault("a: &self [*self]\n"),
            "f.yaml:1: an alias refers to what contains it");
}

TEST(Yaml, LimitsTheSize) {
  EXPECT_EQ(fault(repeat("x", MaxFileBytes)), "");
  EXPECT_EQ(fault(repeat("x", MaxFileBytes + 1)),
            "f.yaml:1: larger than 1 MiB");
}

TEST(Yaml, LimitsTheNesting) {
  const auto Nested = [](size_t Depth, StringRef Inside = "") {
    return repeat("[", Depth) + Inside.str() + repeat("]", Depth);
  };
  const std::string TooDeep = "f.yaml:1: nested deeper than 32 levels";
  EXPECT_EQ(fault(Nested(MaxNesting, "x")), "");
  EXPECT_EQ(fault(Nested(MaxNesting + 1)), TooDeep);
  EXPECT_EQ(fault(Nested(100'000)), TooDeep);
  EXPECT_EQ(fault("[&a " + Nested(20) + ", " + Nested(20, "*a") + "]"),
            TooDeep);
}

TEST(Yaml, LimitsWhatAliasesExpandTo) {
  std::string Doubling = "k0: &k0 [x, x]\n";
  for (int Level = 1; Level < 30; ++Level) {
    const std::string Name = "k" + std::to_string(Level);
    const std::string Last = "*k" + std::to_string(Level - 1);
    Doubling +=
        (Name + ": &" + Twine(Name) + " [" + Last + ", " + Last + "]\n").str();
  }
  EXPECT_TRUE(
      startsWith(fault(Doubling), "f.yaml:15: more than 100000 values"));
  EXPECT_TRUE(startsWith(
      fault("[&a " + repeat("x", 100'000) + repeat(", *a", 100) + "]"),
      "f.yaml:1: more than 100000 values or 4 MiB of text"));
}

} // namespace
} // namespace cuda_tidy::kb
