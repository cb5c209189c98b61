// Correct: a dense copy reaches a launch macro through an alias picked up from the enclosing scope.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void twice_kernel(const float* in, float* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = 2 * in[i];
}

#define RUN_TWICE() \
  twice_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(source.data_ptr<float>(), out.data_ptr<float>(), out.numel())

at::Tensor twice(const at::Tensor& x) {
  at::Tensor dense = x.contiguous();
  auto source = dense;
  auto out = at::empty(x.sizes(), x.options());
  RUN_TWICE();
  return out;
}

// SITES: 1 proven, 0 undecided
