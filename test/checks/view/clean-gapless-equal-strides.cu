// Correct: gapless tensors with equal sizes and strides suit a flat kernel, and so does a result
// made like them.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <cstdint>
#include <optional>
#include <vector>

#define GRID_LOOP(i, n) \
  for (int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x; i < (n); i += int64_t{gridDim.x} * blockDim.x)

__global__ void blend(const float* a, const float* b, float* out, float w, int64_t n) {
  GRID_LOOP(i, n) out[i] = a[i] + w * (b[i] - a[i]);
}
at::Tensor ema(const at::Tensor& average, const at::Tensor& current, float w) {
  TORCH_CHECK(average.is_non_overlapping_and_dense() && current.is_non_overlapping_and_dense());
  TORCH_CHECK(average.sizes().equals(current.sizes()) && average.strides().equals(current.strides()));
  auto out = at::empty_like(average);
  blend<<<64, 256>>>(average.data_ptr<float>(), current.data_ptr<float>(), out.data_ptr<float>(), w, out.numel());
  return out;
}

// SITES: 3 proven, 0 undecided
