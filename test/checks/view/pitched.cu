// A pitched allocation goes to a kernel without its pitch.
// RUN: %{check}
#include <cuda_runtime.h>

__global__ void fill(float *x, size_t cols, size_t step) {
  for (size_t c = threadIdx.x; c < cols; c += blockDim.x) x[blockIdx.x * step + c] = 1;
}

float *assumed(size_t cols, unsigned rows, size_t &pitch) {
  float *x;
  cudaMallocPitch(&x, &pitch, cols * sizeof(float), rows);
  // CHECK: :[[@LINE+1]]:3: warning: a buffer with padded rows is used here without its pitch; fails for rows of 4 bytes at a pitch of 512 (kb: {{.*}}) [cuda-view-noncontiguous]
  fill<<<rows, 256>>>(x, cols, cols);
  return x;
}

float *passed(size_t cols, unsigned rows, size_t &pitch) {
  float *x;
  cudaMallocPitch(&x, &pitch, cols * sizeof(float), rows);
  fill<<<rows, 256>>>(x, cols, pitch / sizeof(float));
  return x;
}

// The caller may bind a texture, which needs the padding.
// RUN: rm -rf %t.kept && mkdir %t.kept && cp %s %t.kept/a.cu
// RUN: not %cuda-tidy --diff %t.kept/a.cu | count 0
// FIX-ON: words
