// An optional gain tensor reaches the kernel through a launch macro with no layout check, so a
// column of a matrix gives the wrong gains.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>
#include <optional>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T, bool kHasGain>
__global__ void take_scaled(const T* values, const int64_t* picks, const T* gains, T* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = kHasGain ? values[picks[i]] * gains[picks[i]] : values[picks[i]];
}

#define RUN_TAKE(HAS_GAIN, GAINS) \
  take_scaled<scalar_t, HAS_GAIN><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>( \
      values.data_ptr<scalar_t>(), picks.data_ptr<int64_t>(), GAINS, out.data_ptr<scalar_t>(), picks.numel())

namespace bad {
at::Tensor take(const at::Tensor& values, const at::Tensor& picks, const std::optional<at::Tensor>& gains) {
  TORCH_CHECK(values.is_contiguous() && picks.is_contiguous());
  auto out = at::empty({picks.numel()}, values.options());
  AT_DISPATCH_FLOATING_TYPES(values.scalar_type(), "take", [&] {
    if (gains.has_value()) {
      // CHECK: :[[@LINE+1]]:22: warning: 'gains.value()' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
      RUN_TAKE(true, gains.value().data_ptr<scalar_t>());
    } else {
      RUN_TAKE(false, nullptr);
    }
  });
  return out;
}
}  // namespace bad

namespace good {
at::Tensor take(const at::Tensor& values, const at::Tensor& picks, const std::optional<at::Tensor>& gains) {
  TORCH_CHECK(values.is_contiguous() && picks.is_contiguous());
  auto out = at::empty({picks.numel()}, values.options());
  AT_DISPATCH_FLOATING_TYPES(values.scalar_type(), "take", [&] {
    if (gains.has_value()) {
      const auto dense_gains = gains.value().contiguous();
      RUN_TAKE(true, dense_gains.data_ptr<scalar_t>());
    } else {
      RUN_TAKE(false, nullptr);
    }
  });
  return out;
}
}  // namespace good

// FIXED: RUN_TAKE(true, gains.value().contiguous().data_ptr<scalar_t>());
// FIX-ON: note
