// A test of a size against a value that is not tracked says nothing of the strides.

// RUN: %{check}

#include <ATen/ATen.h>

__global__ void sum(const float *cells, float *out, long rows) {
  for (long row = 0; row < rows; ++row)
    out[threadIdx.x] += cells[row * blockDim.x + threadIdx.x];
}

at::Tensor run(const at::Tensor &x) {
  const at::Tensor out = at::zeros({x.size(1)});
  long block = 1;
  while (block < x.size(1))
    block <<= 1;
  if (block + x.size(0) > 2048)
    return out;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'x' is used as dense memory, but nothing says that it is; fails for x.t(), with sizes [2, 2], strides [1, 2] {{.*}} [cuda-view-unchecked]
  sum<<<1, block>>>(x.data_ptr<float>(), out.data_ptr<float>(), x.size(0));
  return out;
}

// FIXED: sum<<<1, block>>>(x.contiguous().data_ptr<float>(), out.data_ptr<float>(), x.size(0));
// FIX-ON: note
