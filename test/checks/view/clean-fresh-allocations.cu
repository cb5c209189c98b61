// Correct: every buffer is freshly allocated dense or derived from a dense tensor in a way that
// keeps it dense.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void add_kernel(const float* a, const float* b, float* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = a[i] + b[i];
}

at::Tensor combine(const at::Tensor& x, const at::Tensor& any_layout) {
  TORCH_CHECK(x.is_contiguous());
  const int64_t n = x.numel();
  auto zero = at::zeros(x.sizes(), x.options().dtype(at::kFloat));
  auto converted = x.to(at::kFloat);
  auto first = at::empty_like(converted);
  add_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(zero.data_ptr<float>(), converted.data_ptr<float>(), first.data_ptr<float>(), n);
  auto second = any_layout.new_empty({n});
  auto duplicate = first.clone();
  add_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(first.data_ptr<float>(), duplicate.data_ptr<float>(), second.data_ptr<float>(), n);
  auto third = at::empty_like(any_layout, at::MemoryFormat::Contiguous);
  add_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(first.data_ptr<float>(), second.data_ptr<float>(), third.data_ptr<float>(), n);
  return third;
}

// SITES: 9 proven, 0 undecided
