// contiguous() is called as if it worked in place, so the kernel still gets the strided originals.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void bag_sums(const int64_t* bounds, const float* values, const float* gains, float* out, int64_t bags) {
  for (int64_t b = first_item(); b < bags; b += item_step()) {
    for (int64_t i = bounds[b]; i < bounds[b + 1]; ++i) out[b] += gains ? gains[i] * values[i] : values[i];
  }
}

namespace bad {
at::Tensor sum_bags(at::Tensor bounds, at::Tensor values, at::Tensor gains) {
  // CHECK: :[[@LINE+1]]:3: warning: this dense copy is thrown away, and 'bounds' keeps its strides; fails for any strided 'bounds' (kb: {{.*}}) [cuda-view-copy-misuse]
  bounds.contiguous();
  // CHECK: :[[@LINE+1]]:3: warning: this dense copy is thrown away, and 'values' keeps its strides; fails for any strided 'values' (kb: {{.*}}) [cuda-view-copy-misuse]
  values.contiguous();
  if (gains.defined()) {
    // CHECK: :[[@LINE+1]]:5: warning: this dense copy is thrown away, and 'gains' keeps its strides; fails for any strided 'gains' (kb: {{.*}}) [cuda-view-copy-misuse]
    gains.contiguous();
  }
  const int64_t bags = bounds.numel() - 1;
  auto out = at::zeros({bags}, values.options());
  const auto bounds_ptr = bounds.data_ptr<int64_t>();
  const auto values_ptr = values.data_ptr<float>();
  const auto gains_ptr = gains.defined() ? gains.data_ptr<float>() : nullptr;
  bag_sums<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(bounds_ptr, values_ptr, gains_ptr, out.data_ptr<float>(), bags);
  return out;
}
}  // namespace bad

namespace good {
at::Tensor sum_bags(at::Tensor bounds, at::Tensor values, at::Tensor gains) {
  bounds = bounds.contiguous();
  values = values.contiguous();
  if (gains.defined()) {
    gains = gains.contiguous();
  }
  const int64_t bags = bounds.numel() - 1;
  auto out = at::zeros({bags}, values.options());
  const auto bounds_ptr = bounds.data_ptr<int64_t>();
  const auto values_ptr = values.data_ptr<float>();
  const auto gains_ptr = gains.defined() ? gains.data_ptr<float>() : nullptr;
  bag_sums<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(bounds_ptr, values_ptr, gains_ptr, out.data_ptr<float>(), bags);
  return out;
}
}  // namespace good

// FIXED: bounds = bounds.contiguous();
// FIXED: values = values.contiguous();
// FIXED: gains = gains.contiguous();
// FIX-ON: note note note
