// The example is a tensor that the caller lets through.
// RUN: %{check}
#include <ATen/ATen.h>

__global__ void rows(float *y, int64_t step) { y[blockIdx.x * step + threadIdx.x] = 1; }

static void launch(const at::Tensor &x) {
  // CHECK: :[[@LINE+1]]:34: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::4], with sizes [2, 2], strides [8, 1] {{.*}} [cuda-view-unchecked]
  rows<<<x.size(0), x.size(1)>>>(x.data_ptr<float>(), x.size(1));
}

void clear(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.stride(1) == 1);
  launch(x);
}

// FIXED: TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
// FIX-ON: note
