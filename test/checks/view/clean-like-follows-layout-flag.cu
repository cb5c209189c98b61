// The kernel is told the input's format, which is that of a result like it too.
// RUN: %{check}
#include <ATen/ATen.h>

__global__ void scale(const float *x, float *y, bool channels_last) {
  y[blockIdx.x] = channels_last ? x[blockIdx.x] : -x[blockIdx.x];
}

at::Tensor forward(const at::Tensor &x) {
  const bool channels_last = x.is_contiguous(at::MemoryFormat::ChannelsLast);
  at::Tensor y = at::empty_like(x);
  scale<<<x.size(0), 1>>>(x.data_ptr<float>(), y.data_ptr<float>(), channels_last);
  return y;
}

// SITES: 2 proven, 0 undecided
