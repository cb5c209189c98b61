// The caller's output is channels-last, so a dense copy of the input would mix two orders.
// RUN: %{check}
#include <ATen/ATen.h>

__global__ void copy(const float *x, float *y) { y[blockIdx.x] = x[blockIdx.x]; }

static void launch(const at::Tensor &x, at::Tensor &y) {
  // CHECK: :[[@LINE+1]]:26: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::2, ::2, ::2, ::2], with sizes [2, 2, 2, 2], strides [128, 32, 8, 2] {{.*}} [cuda-view-unchecked]
  copy<<<x.size(0), 1>>>(x.data_ptr<float>(), y.data_ptr<float>());
}

at::Tensor forward(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 4);
  at::Tensor y = at::empty(x.sizes(), x.options().memory_format(at::MemoryFormat::ChannelsLast));
  launch(x, y);
  return y;
}

// FIX-ON: words
