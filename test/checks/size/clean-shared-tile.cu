// Shared-memory tile indices are bounded by the size of shared memory, even with a run-time pitch.
// RUN: %{check}
#include <cstdint>
#include <cuda_runtime.h>

constexpr int kEdge = 32;
__global__ void flip_tile(const float* in, float* out, int64_t pitch) {
  __shared__ float tile[kEdge * (kEdge + 1)];
  tile[threadIdx.y * (kEdge + 1) + threadIdx.x] = in[threadIdx.y * pitch + threadIdx.x];
  __syncthreads();
  out[threadIdx.y * pitch + threadIdx.x] = tile[threadIdx.x * (kEdge + 1) + threadIdx.y];
}
__global__ void stage_rows(float* out, int rows, int width) {
  extern __shared__ float pool[];
  float* second = pool + rows * width;
  for (int r = threadIdx.y; r < rows; r += blockDim.y)
    for (int c = threadIdx.x; c < width; c += blockDim.x) second[r * width + c] = pool[r * width + c];
  __syncthreads();
  out[threadIdx.x] = second[threadIdx.x];
}

// SITES: 0 proven, 0 undecided
