// The launcher's loop loses the stride and the grid. Failing to find values for them is no excuse.
// RUN: %{check}
#include <algorithm>
#include <cassert>
#include <cstdint>

__global__ void scale_rows(float *data, int cols, int rows, int step) {
  const uint32_t col = blockIdx.x * blockDim.x + threadIdx.x;
  const uint32_t row = blockIdx.y * blockDim.y + threadIdx.y;
  if (col >= (uint32_t)cols || row >= (uint32_t)rows) return;
  // CHECK: :[[@LINE+1]]:24: warning: 'row * step' is computed in 32 bits{{.*}} [cuda-size-index-overflow]
  const size_t first = row * step;
  data[first + col] *= 2;
}

bool mergeable(const float *data, int axis);

void scale(float *data, int64_t cols, int64_t rows, int64_t planes, size_t row_bytes) {
  for (int axis = 0; mergeable(data, axis); ++axis) {
    row_bytes ^= cols;
    cols ^= rows;
    rows ^= planes;
    planes ^= row_bytes;
  }
  // Rows one element past a page boundary; no search for values meets this.
  assert(row_bytes % 4096 == 4 && row_bytes / 4096 % 251 == 83);
  const int64_t pairs = std::max<int64_t>(cols / 2, 1);
  dim3 block;
  block.x = std::min<unsigned>(pairs, 128);
  block.y = std::min<unsigned>(rows, 128 / block.x);
  block.z = std::min(std::min<unsigned>(planes, 128 / block.x / block.y), 64u);
  const dim3 grid((pairs + block.x - 1) / block.x, (rows + block.y - 1) / block.y,
                  (planes + block.z - 1) / block.z);
  if (grid.y <= 65535 && grid.z <= 65535)
    scale_rows<<<grid, block>>>(data, cols, rows, row_bytes / sizeof(float));
}
// FIX-ON: warning
