// Correct: strided tensors take a library fallback and only dense ones reach the kernel.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void twice_kernel(const float* in, float* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = 2 * in[i];
}

at::Tensor twice(const at::Tensor& x) {
  if (!x.is_contiguous()) return x.mul(2);
  auto out = at::empty_like(x);
  twice_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), out.data_ptr<float>(), x.numel());
  return out;
}

void twice_out(const at::Tensor& x, at::Tensor& out) {
  const bool fast = x.is_contiguous() && out.is_contiguous();
  if (fast) {
    twice_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), out.data_ptr<float>(), x.numel());
  } else {
    out.copy_(x.mul(2));
  }
}

// SITES: 4 proven, 0 undecided
