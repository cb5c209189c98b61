#include "driver/rewrite/FixPlan.h"

#include "disk/Inputs.h"
#include <gtest/gtest.h>

namespace cuda_tidy::driver {
namespace {

struct FixPlanTest : testing::Test {
  std::string Text = "a * b;\n";

  Edit edit(unsigned Offset, unsigned Length, std::string New) const {
    return {{"file", Offset, Length}, std::move(New), digestOf(Text)};
  }

  static Finding fixedBy(std::vector<Edit> Edits) {
    return {.Main = {.Fix = std::move(Edits)}};
  }

  FixPlan plan(llvm::ArrayRef<Finding> Findings, bool FromNotes = false) const {
    return planFixes(Findings, FromNotes,
                     [&](llvm::StringRef) { return llvm::StringRef(Text); });
  }
};

TEST_F(FixPlanTest, AddsASharedIncludeOnce) {
  Edit Include = edit(0, 0, "#include <x>\n");
  EXPECT_EQ(plan({fixedBy({Include, edit(0, 1, "A")}),
                  fixedBy({Include, edit(4, 1, "B")})})
                .NewTexts["file"],
            "#include <x>\nA * B;\n");
}

TEST_F(FixPlanTest, LeavesAllOfAFixThatOverlapsAnother) {
  FixPlan Plan = plan({fixedBy({edit(0, 3, "f(")}),
                       fixedBy({edit(2, 1, "+"), edit(5, 0, ")")})});
  EXPECT_EQ(Plan.NewTexts["file"], "f( b;\n");
  EXPECT_EQ(Plan.Fixed.size(), 1U);
}

TEST_F(FixPlanTest, OrdersOnlyWholeLinesAtOnePlace) {
  EXPECT_EQ(plan({fixedBy({edit(0, 0, "x\n")}), fixedBy({edit(0, 0, "y\n")})})
                .Fixed.size(),
            2U);
  EXPECT_EQ(plan({fixedBy({edit(0, 0, "f(")}), fixedBy({edit(0, 0, "g(")})})
                .Fixed.size(),
            1U);
}

TEST_F(FixPlanTest, KeepsTheByteOrderMarkFirstAndTheLineEnds) {
  Text = "\xEF\xBB\xBFint x;\r\n";
  EXPECT_EQ(plan(fixedBy({edit(0, 0, "#include <x>\n")})).NewTexts["file"],
            "\xEF\xBB\xBF#include <x>\r\nint x;\r\n");
}

TEST_F(FixPlanTest, TakesANoteOnlyIfAskedAndUnrivalled) {
  Finding F{.Notes = {{.Fix = {edit(0, 1, "A")}}}};
  EXPECT_EQ(plan(F).Fixed.size(), 0U);
  EXPECT_EQ(plan(F, /*FromNotes=*/true).Fixed.size(), 1U);
  F.Notes.push_back({.Fix = {edit(4, 1, "B")}});
  EXPECT_EQ(plan(F, /*FromNotes=*/true).Fixed.size(), 0U);
}

TEST_F(FixPlanTest, RefusesAFileThatChanged) {
  Finding F = fixedBy({edit(0, 1, "A")});
  Text = "b * a;\n";
  FixPlan Plan = plan(F);
  EXPECT_TRUE(Plan.NewTexts.empty());
  EXPECT_TRUE(Plan.ChangedFiles.contains("file"));
}

} // namespace
} // namespace cuda_tidy::driver
