// The stable ABI's tensor is checked with its own macro.
// RUN: %{check}
#include <torch/csrc/stable/tensor.h>

void launch_scale(float *x, int64_t n);

void unchecked(torch::stable::Tensor &x) {
  // CHECK: :[[@LINE+1]]:37: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
  launch_scale(static_cast<float *>(x.data_ptr()), x.numel());
}

void checked(torch::stable::Tensor &x) {
  STD_TORCH_CHECK(x.is_contiguous());
  launch_scale(static_cast<float *>(x.data_ptr()), x.numel());
}

// FIXED: STD_TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
// FIX-ON: note
