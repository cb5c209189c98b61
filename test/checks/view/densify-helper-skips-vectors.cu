// A helper densifies a gradient only when it has several dimensions, so a stepped or expanded
// vector reaches the kernel as it is.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void add_into(const float* upstream, float* total, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) total[i] += upstream[i];
}

namespace bad {
inline at::Tensor prepared_gradient(const at::Tensor& upstream) {
  auto ready = upstream;
  if (upstream.dim() > 1 && !upstream.is_contiguous()) {
    ready = upstream.contiguous();
  }
  if (reinterpret_cast<std::uintptr_t>(ready.data_ptr()) % 16 != 0) {
    ready = at::empty_like(ready).copy_(ready);
  }
  return ready;
}

void accumulate(const at::Tensor& upstream, at::Tensor& total) {
  TORCH_CHECK(total.is_contiguous());
  auto ready = prepared_gradient(upstream);
  add_into<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      // CHECK: :[[@LINE+1]]:7: warning: 'ready' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
      ready.data_ptr<float>(),
      total.data_ptr<float>(), total.numel());
}
}  // namespace bad

namespace good {
inline at::Tensor prepared_gradient(const at::Tensor& upstream) {
  auto ready = upstream;
  if (!upstream.is_contiguous()) {
    ready = upstream.contiguous();
  }
  if (reinterpret_cast<std::uintptr_t>(ready.data_ptr()) % 16 != 0) {
    ready = at::empty_like(ready).copy_(ready);
  }
  return ready;
}

void accumulate(const at::Tensor& upstream, at::Tensor& total) {
  TORCH_CHECK(total.is_contiguous());
  auto ready = prepared_gradient(upstream);
  add_into<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      ready.data_ptr<float>(),
      total.data_ptr<float>(), total.numel());
}
}  // namespace good

// FIXED: ready.contiguous().data_ptr<float>(),
// FIX-ON: note
