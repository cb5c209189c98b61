#include "driver/project/IgnoreRules.h"

#include <gtest/gtest.h>

namespace cuda_tidy::driver {
namespace {

bool ignores(llvm::StringRef Lines, const std::string &Path,
             bool IsFolder = false) {
  IgnoreRules Rules;
  Rules.add("/repo", Lines);
  return Rules.ignores("/repo/" + Path, IsFolder);
}

TEST(IgnoreRules, ASlashAnchorsAPattern) {
  EXPECT_TRUE(ignores("*.cu", "a/b/c.cu"));
  EXPECT_TRUE(ignores("/c.cu", "c.cu"));
  EXPECT_FALSE(ignores("/c.cu", "a/c.cu"));
  EXPECT_FALSE(ignores("a/*.cu", "a/b/c.cu"));
}

TEST(IgnoreRules, TwoStarsSpanFolders) {
  EXPECT_TRUE(ignores("a/**/c.cu", "a/c.cu"));
  EXPECT_TRUE(ignores("a/**/c.cu", "a/b/b/c.cu"));
  EXPECT_TRUE(ignores("a/**", "a/b"));
  EXPECT_FALSE(ignores("a/**", "a", /*IsFolder=*/true));
}

TEST(IgnoreRules, ALastSlashMeansAFolder) {
  EXPECT_TRUE(ignores("out/", "a/out", /*IsFolder=*/true));
  EXPECT_FALSE(ignores("out/", "a/out"));
}

TEST(IgnoreRules, TheLastRuleWins) {
  EXPECT_FALSE(ignores("*.cu\n!c.cu", "c.cu"));
  EXPECT_TRUE(ignores("!c.cu\n*.cu", "c.cu"));
}

TEST(IgnoreRules, ReadsFilesAsPeopleSaveThem) {
  EXPECT_TRUE(ignores("\xEF\xBB\xBF*.cu  \r\n", "c.cu"));
  EXPECT_FALSE(ignores("#c.cu", "#c.cu"));
  EXPECT_TRUE(ignores("\\#c.cu", "#c.cu"));
}

} // namespace
} // namespace cuda_tidy::driver
