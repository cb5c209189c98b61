// A copy in the suggested format may be channels-last, and the output is not.
// RUN: %{check}
#include <ATen/ATen.h>

__global__ void copy(const float *x, float *y) { y[blockIdx.x] = x[blockIdx.x]; }

at::Tensor forward(const at::Tensor &x) {
  const at::Tensor kept = x.contiguous(x.suggest_memory_format());
  at::Tensor y = at::empty(x.sizes(), x.options());
  // CHECK: :[[@LINE+1]]:20: warning: 'kept' is used as dense memory, but nothing says that it is; fails for any channels-last source {{.*}} [cuda-view-unchecked]
  copy<<<256, 1>>>(kept.data_ptr<float>(), y.data_ptr<float>());
  return y;
}

// FIXED: copy<<<256, 1>>>(kept.contiguous().data_ptr<float>(), y.data_ptr<float>());
// FIX-ON: note
