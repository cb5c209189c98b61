#include "driver/LineDiff.h"

#include <gtest/gtest.h>
#include <random>

namespace cuda_tidy::driver {
namespace {

using Lines = std::vector<llvm::StringRef>;

size_t longestCommonSubsequence(const Lines &A, const Lines &B) {
  std::vector Table(A.size() + 1, std::vector<size_t>(B.size() + 1));
  for (size_t I = 0; I < A.size(); ++I)
    for (size_t J = 0; J < B.size(); ++J)
      Table[I + 1][J + 1] = A[I] == B[J]
                                ? Table[I][J] + 1
                                : std::max(Table[I][J + 1], Table[I + 1][J]);
  return Table.back().back();
}

TEST(LineDiff, IsRightAndShortest) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a failure must repeat.
  std::mt19937 Random(1);
  auto RandomLines = [&] {
    Lines Text(Random() % 10);
    for (llvm::StringRef &Line : Text)
      Line = llvm::StringRef("abc").substr(Random() % 3, 1);
    return Text;
  };
  for (int Trial = 0; Trial < 5000; ++Trial) {
    Lines Old = RandomLines(), New = RandomLines(), Patched = Old;
    size_t Dropped = 0;
    for (const Change &C : diffLines(Old, New)) {
      auto At = Patched.begin() + C.NewBegin;
      At = Patched.erase(At, At + (C.OldEnd - C.OldBegin));
      Patched.insert(At, New.begin() + C.NewBegin, New.begin() + C.NewEnd);
      Dropped += C.OldEnd - C.OldBegin;
    }
    ASSERT_EQ(Patched, New) << "trial " << Trial;
    ASSERT_EQ(Old.size() - Dropped, longestCommonSubsequence(Old, New))
        << "trial " << Trial;
  }
}

} // namespace
} // namespace cuda_tidy::driver
