// Shared-memory sizes and occupancy arithmetic are limited by the hardware, and non-size products
// are not sizes.
// RUN: %{check}
#include <cstdint>
#include <cuda_runtime.h>

__global__ void reduce(float* out);
void launch(float* out, int warps, int slots, const cudaDeviceProp& device) {
  const int blocks = device.multiProcessorCount * (device.maxThreadsPerMultiProcessor / 256);
  const size_t shared_bytes = warps * slots * sizeof(float);
  reduce<<<blocks, warps * 32, shared_bytes>>>(out);
}
__device__ float pick(const float* table, uint32_t key, uint32_t seed) {
  const uint32_t mixed = (key * 2654435761u) ^ (seed * key);
  return table[mixed & 1023u];
}

// SITES: 0 proven, 0 undecided
