// n * (n - 1) overflows before it is halved into a pair count.
// RUN: %{check}
#include <cstddef>
#include <vector>

namespace bad {
struct Condensed {
  std::vector<float> distances;
  void reset(int points) {
    if (points < 2) return;
    // CHECK: :[[@LINE+1]]:22: warning: 'points * (points - 1)' is computed in 32 bits, and sizes an allocation; it wraps from points = 46342, and so from 4 GiB (kb: {{.*}}) [cuda-size-overflow]
    distances.assign(points * (points - 1) / 2, 0.f);
  }
};
}  // namespace bad

namespace good {
struct Condensed {
  std::vector<float> distances;
  void reset(int points) {
    if (points < 2) return;
    distances.assign(static_cast<std::size_t>(points) * (points - 1) / 2, 0.f);
  }
};
}  // namespace good

// FIXED: distances.assign(static_cast<long long>(points) * (points - 1) / 2, 0.f);
// FIX-ON: warning
