// Warp and lane arithmetic stays tiny because it is built from division, modulo and masks of the
// thread index.
// RUN: %{check}
#include <cstdint>
#include <cuda_runtime.h>

__global__ void spread_codes(const uint8_t* codes, float* out) {
  const int64_t group = blockIdx.x;
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
  const int quad = lane >> 2, slot = lane & 3;
  const uint8_t* from = codes + group * 4096 + warp * 128 + quad * 16 + slot * 4;
  float* to = out + group * 4096 + warp * warpSize * 4 + lane * 4;
  for (int k = 0; k < 4; ++k) to[k] = from[k];
}

// SITES: 0 proven, 0 undecided
