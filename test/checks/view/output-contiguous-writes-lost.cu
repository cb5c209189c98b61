// The gradient buffer inherits permuted strides and is passed as contiguous().data_ptr(), so the
// kernel fills a temporary and zeros are returned.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void product_grad(const float* other, const float* upstream, float* grad, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) grad[i] += other[i] * upstream[i];
}

namespace bad {
at::Tensor product_backward(const at::Tensor& self, const at::Tensor& other, const at::Tensor& upstream) {
  auto grad = at::zeros_like(self);
  product_grad<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      other.contiguous().data_ptr<float>(),
      upstream.contiguous().data_ptr<float>(),
      // CHECK: :[[@LINE+1]]:7: warning: what is written through 'grad' goes to a dense stand-in, and is not always copied back; fails for any strided 'grad' (kb: {{.*}}) [cuda-view-copy-misuse]
      grad.contiguous().data_ptr<float>(),
      self.numel());
  return grad;
}
}  // namespace bad

namespace good {
at::Tensor product_backward(const at::Tensor& self, const at::Tensor& other, const at::Tensor& upstream) {
  auto grad = at::zeros(self.sizes(), self.options());
  product_grad<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      other.contiguous().data_ptr<float>(),
      upstream.contiguous().data_ptr<float>(),
      grad.contiguous().data_ptr<float>(),
      self.numel());
  return grad;
}
}  // namespace good

// FIXED: auto grad = at::zeros_like(self, {}, at::MemoryFormat::Contiguous);
// FIX-ON: note
