#include "kb/Text.h"
#include "kb/NearNames.h"
#include <gtest/gtest.h>

using namespace llvm;

namespace cuda_tidy::kb {
namespace {

TEST(Text, ConvertsUtf16OfEitherByteOrder) {
  std::string Little, Big;
  EXPECT_EQ(asUtf8(StringRef("\xFF\xFEx\0\x2D\x4E", 6), Little), "x中");
  EXPECT_EQ(asUtf8(StringRef("\xFE\xFF\0x\x4E\x2D\0", 7), Big), "x中");
}

TEST(Text, PrintableKeepsTextAndDisarmsControls) {
  EXPECT_EQ(printable("a\n中 é"), "a\n中 é");
  EXPECT_EQ(printable("\x1B[2J\r\t\x7F\xC2\x9B"), "\\x1B[2J\\x0D \\x7F\\x9B");
  EXPECT_EQ(printable("a\xFFz"), "a\uFFFDz");
}

TEST(NearNames, RanksByEditsAndAcceptsAPart) {
  const StringRef Known[] = {"cuda-size-overflow", "cuda-size-index-overflow",
                             "cuda-view-unchecked"};
  EXPECT_EQ(nearNames("cuda-view-uncheked", Known), std::vector{Known[2]});
  EXPECT_EQ(nearNames("OVERFLOW", Known), (std::vector{Known[0], Known[1]}));
  EXPECT_EQ(suggestion("cuda-sise-overflow", Known),
            "; did you mean 'cuda-size-overflow'?");
  EXPECT_EQ(suggestion("banana", Known), "");
}

} // namespace
} // namespace cuda_tidy::kb
