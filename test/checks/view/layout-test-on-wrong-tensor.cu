// The interleaved fast path is chosen from the layout of the gradient alone, so a planar activation
// is read in the wrong order.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void interleaved_grad(const float* upstream, const float* x, float* per_channel, int64_t n, int64_t channels) {
  for (int64_t i = first_item(); i < n; i += item_step()) atomicAdd(per_channel + i % channels, upstream[i] * x[i]);
}
inline bool is_interleaved(const at::Tensor& t) { return t.is_contiguous(at::MemoryFormat::ChannelsLast); }

namespace bad {
at::Tensor gain_grad(const at::Tensor& upstream, const at::Tensor& x) {
  if (is_interleaved(upstream)) {
    auto per_channel = at::zeros({x.size(1)}, x.options());
    interleaved_grad<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        upstream.data_ptr<float>(),
        // CHECK: :[[@LINE+1]]:9: warning: 'x' is used as dense memory, but nothing says that it is; fails for x.t(), with sizes [2, 2], strides [1, 2] (kb: {{.*}}) [cuda-view-unchecked]
        x.data_ptr<float>(),
        per_channel.data_ptr<float>(), x.numel(), x.size(1));
    return per_channel;
  }
  return upstream.mul(x).sum({0, 2, 3});
}
}  // namespace bad

namespace good {
at::Tensor gain_grad(const at::Tensor& upstream, const at::Tensor& x) {
  if (is_interleaved(upstream) && is_interleaved(x)) {
    auto per_channel = at::zeros({x.size(1)}, x.options());
    interleaved_grad<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        upstream.data_ptr<float>(),
        x.data_ptr<float>(),
        per_channel.data_ptr<float>(), x.numel(), x.size(1));
    return per_channel;
  }
  return upstream.mul(x).sum({0, 2, 3});
}
}  // namespace good

// FIXED: TORCH_CHECK(x.is_contiguous(at::MemoryFormat::ChannelsLast), "x must be channels-last");
// FIX-ON: note
