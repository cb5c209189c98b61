// Each product or narrowing follows a check that proves it fits in an int.
// RUN: %{check}
#include <cassert>
#include <climits>
#include <limits>
#include <stdexcept>
#include <vector>
#include <cstdint>
#include <cuda_runtime.h>

#define ENSURE(ok) do { if (!(ok)) throw std::runtime_error(#ok); } while (0)
void consume(int count);
cudaError_t allocate(float** out, int rows, int cols) {
  if (rows < 0 || cols < 0 || static_cast<int64_t>(rows) * cols > INT_MAX) return cudaErrorInvalidValue;
  return cudaMalloc(out, rows * cols * sizeof(float));
}
std::vector<float> zeros(int rows, int cols) {
  ENSURE(rows >= 0 && cols > 0 && rows <= std::numeric_limits<int>::max() / cols);
  return std::vector<float>(rows * cols);
}
void forward(const std::vector<float>& values) {
  assert(values.size() <= INT_MAX);
  consume(static_cast<int>(values.size()));
}
void forward_total(int64_t total) {
  ENSURE(total >= 0 && total <= std::numeric_limits<int32_t>::max());
  const int count = total;
  consume(count);
}

// SITES: 2 proven, 0 undecided
