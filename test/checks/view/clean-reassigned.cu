// Correct: read-only inputs are rebound to dense copies, one always and one only when needed.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void add_kernel(const float* a, const float* b, float* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = a[i] + b[i];
}

at::Tensor add(at::Tensor a, at::Tensor b) {
  a = a.contiguous();
  if (!b.is_contiguous()) b = b.contiguous();
  auto out = at::empty_like(a);
  add_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(a.data_ptr<float>(), b.data_ptr<float>(), out.data_ptr<float>(), a.numel());
  return out;
}

// SITES: 3 proven, 0 undecided
