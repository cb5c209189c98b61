// A thread index times a constant or a block dimension is at most a few thousand.
// RUN: %{check}
#include <cstdint>
#include <cuda_runtime.h>

template <int PerThread>
__global__ void copy_vectors(const float* in, float* out, int64_t pitch) {
  const int64_t row = blockIdx.x * pitch;
  const float* from = in + row + threadIdx.x * PerThread;
  float* to = out + row + PerThread * threadIdx.x;
  for (int k = 0; k < PerThread; ++k) to[k] = from[k];
}
template __global__ void copy_vectors<8>(const float*, float*, int64_t);
__global__ void number_threads(int64_t* out) {
  const int64_t local = threadIdx.y * blockDim.x + threadIdx.x;
  out[blockIdx.y * 1024 + local] = local;
}

// SITES: 0 proven, 0 undecided
