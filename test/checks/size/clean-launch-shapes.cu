// The configuration's grid bounds the block's number. A count of blocks is no buffer's size.
// RUN: %{check}
#include <cstdint>

static __global__ void tile(float *x) {
  const int64_t at = blockIdx.x * blockDim.x + threadIdx.x;
  x[at] = 0;
}

void run(float *x) {
  cudaLaunchConfig_t shape = {};
  shape.gridDim = 64;
  shape.blockDim = 256;
  cudaLaunchKernelEx(&shape, tile, x);
}

static __global__ void mark(int *done) { done[blockIdx.y] = 1; }

void markAll(int *done, int64_t sequences) { mark<<<dim3(1, sequences), 1>>>(done); }

// As dispatch macros launch.
void inLambda(float *x) {
  const dim3 grid(64), block(256);
  [&] { tile<<<grid, block>>>(x); }();
}

// SITES: 1 proven, 0 undecided
