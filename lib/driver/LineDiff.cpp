// Myers' greedy algorithm. Diagonal K holds the points where OldLine - NewLine
// is K, and each step is one line dropped or added.

#include "driver/LineDiff.h"

using namespace llvm;

namespace cuda_tidy::driver {
namespace {

/// Memory grows with its square.
constexpr int MaxSteps = 5000;

/// The furthest old line reached on each diagonal, after some number of steps.
class Front {
public:
  explicit Front(int Steps) : Steps(Steps), Lines(Steps + 1) {}

  int &operator[](int K) { return Lines[(K + Steps) / 2]; }

  /// The neighbour from which one more step gets furthest on diagonal K.
  int bestNeighbour(int K) {
    return K < -Steps || (K < Steps && (*this)[K - 1] < (*this)[K + 1]) ? K + 1
                                                                        : K - 1;
  }

private:
  int Steps;
  std::vector<int> Lines;
};

std::vector<Change> traceBack(MutableArrayRef<Front> Earlier, int K) {
  std::vector<Change> Changes;
  for (Front &Before : reverse(Earlier)) {
    int From = Before.bestNeighbour(K);
    size_t Old = Before[From], New = Before[From] - From;
    Change Step{Old, Old + (From < K), New, New + (From > K)};
    if (!Changes.empty() && Changes.back().OldBegin == Step.OldEnd) {
      Changes.back().OldBegin = Old;
      Changes.back().NewBegin = New;
    } else {
      Changes.push_back(Step);
    }
    K = From;
  }
  return {Changes.rbegin(), Changes.rend()};
}

} // namespace

std::vector<Change> diffLines(ArrayRef<StringRef> Old,
                              ArrayRef<StringRef> New) {
  const int OldSize = Old.size(), NewSize = New.size();
  std::vector<Front> Fronts;
  for (int Steps = 0; Steps <= MaxSteps; ++Steps) {
    Front Next(Steps);
    for (int K = -Steps; K <= Steps; K += 2) {
      int Line = 0;
      if (Steps > 0) {
        int From = Fronts.back().bestNeighbour(K);
        Line = Fronts.back()[From] + (From < K);
      }
      while (Line < OldSize && Line - K < NewSize && Old[Line] == New[Line - K])
        ++Line;
      if (Line == OldSize && Line - K == NewSize)
        return traceBack(Fronts, K);
      Next[K] = Line;
    }
    Fronts.push_back(std::move(Next));
  }
  return {{0, Old.size(), 0, New.size()}};
}

} // namespace cuda_tidy::driver
