#include "explain/Page.h"
#include <gtest/gtest.h>

using namespace llvm;

namespace cuda_tidy::explain {
namespace {

using Kind = Block::Kind;

std::string forTerminal(const Page &Blocks, unsigned Width) {
  std::string Text;
  raw_string_ostream Out(Text);
  printForTerminal(Blocks, Width, Out);
  return Text;
}

std::string asMarkdown(Kind Is, StringRef Source) {
  std::string Text;
  raw_string_ostream Out(Text);
  printMarkdown({{Is, Source.str()}}, Out);
  return Text;
}

TEST(Terminal, WrapsProseButNotCode) {
  EXPECT_EQ(forTerminal({{Kind::Heading, "Head"},
                         {Kind::Item, "one two three four"},
                         {Kind::Code, "code that is long\n\n  more\n", true},
                         {Kind::Paragraph, "an_unbreakable_word x"}},
                        14),
            "Head\n"
            "  - one two\n"
            "    three four\n"
            "      code that is long\n"
            "\n"
            "        more\n"
            "\n"
            "  an_unbreakable_word\n"
            "  x\n");
}

TEST(Terminal, WrapsChineseByColumnsAndKeepsPunctuationAttached) {
  EXPECT_EQ(forTerminal({{Kind::Paragraph, "一二三四五六七八九，lda 十"}}, 10),
            "一二三四五\n六七八九，\nlda 十\n");
  EXPECT_EQ(forTerminal({{Kind::Paragraph, "一二三四五。"}}, 10),
            "一二三四\n五。\n");
}

TEST(Terminal, ShowsControlsAsText) {
  EXPECT_EQ(forTerminal({{Kind::Title, "a\x1B[2Jb"}}, 80), "a\\x1B[2Jb\n");
}

TEST(Markdown, KeepsTextAsText) {
  for (const auto &[Source, Wanted] :
       {std::pair{"<b>*x*</b> [a](b)", R"(\<b\>\*x\*\</b\> \[a\](b))"},
        {"CUBLAS_OP_N __global__", R"(CUBLAS_OP_N \_\_global\_\_)"},
        {"`a<b>` and ` <i>", R"(`a<b>` and \` \<i\>)"},
        {"`<i>`` x", R"(\`\<i\>\`\` x)"},
        {"1. a\n# b", R"(1\. a \# b)"},
        {"- a - b", R"(\- a - b)"}})
    EXPECT_EQ(asMarkdown(Kind::Paragraph, Source), Wanted + std::string("\n"));
}

TEST(Markdown, FencesCodeThatHasAFence) {
  EXPECT_EQ(asMarkdown(Kind::Code, "```\n<b>"), "``````\n```\n<b>\n``````\n");
}

} // namespace
} // namespace cuda_tidy::explain
