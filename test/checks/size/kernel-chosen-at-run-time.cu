// A launch through a pointer is a launch of each kernel that it may hold, under that one's condition.
// RUN: %{check}
#include <climits>
#include <cstdint>

template <int Value, class Index> __global__ void fill(float *x, int cols) {
  x[Index(blockIdx.x) * cols + threadIdx.x] = Value;
}

using Fill = void (*)(float *, int);
static const Fill narrow[] = {fill<0, int>, fill<1, int>};
static const Fill wide[] = {fill<0, int64_t>, fill<1, int64_t>};

static bool fits(int rows, int cols) { return int64_t(rows) * cols <= INT_MAX; }

void fromTable(float *x, int rows, int cols, int value) {
  if (rows < 1 || cols < 1) return;
  (fits(rows, cols) ? narrow : wide)[value]<<<rows, 1>>>(x, cols);
}

void byRuntime(float *x, int rows, int cols) {
  if (rows < 1 || cols < 1) return;
  void *arguments[] = {&x, &cols};
  const Fill kernel = fits(rows, cols) ? fill<2, int> : fill<2, int64_t>;
  cudaLaunchKernel((const void *)kernel, rows, 1, arguments, 0, nullptr);
}

static __global__ void even(float *x, int side) {
  // CHECK: :[[@LINE+1]]:5: warning: 'blockIdx.x * side' {{.*}} [cuda-size-index-overflow]
  x[blockIdx.x * side] = 0;
}
static __global__ void odd(float *x, int side) { x[blockIdx.x * side] = 1; }

void unguarded(float *x, int side) {
  const auto kernel = side > 100 ? even : odd;
  if (side > 0) kernel<<<side, 1>>>(x, side);
}
// FIX-ON: warning
