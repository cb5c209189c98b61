// The usual global thread id and grid-stride loop are fine when the bound is a plain int.
// RUN: %{check}
#include <cstdint>
#include <cuda_runtime.h>

__global__ void axpy(float a, const float* x, float* y, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a * x[i];
}
__global__ void fill(float* y, float value, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) y[i] = value;
}
__global__ void one_warp_per_item(float* y, int n) {
  const int item = blockIdx.x * (blockDim.x / 32) + threadIdx.x / 32;
  if (item >= n) return;
  if (threadIdx.x % 32 == 0) y[item] = 0.f;
}
void run(float a, const float* x, float* y, int n) { axpy<<<(n + 255) / 256, 256>>>(a, x, y, n); }

// SITES: 0 proven, 0 undecided
