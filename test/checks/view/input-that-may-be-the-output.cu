// A copy of the input would part it from the output, so --fix leaves it alone.
// RUN: rm -rf %t && mkdir %t && cp %s %t/square.cu && cd %t
// RUN: %{exits} 1 %cuda-tidy --fix square.cu | FileCheck %s
// RUN: cmp %s square.cu
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>

__global__ void square(const float *x, float *y, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) y[i] = x[i] * x[i];
}

at::Tensor squared(const at::Tensor &x, bool inPlace) {
  at::Tensor y = inPlace ? x : at::empty(x.sizes(), x.options());
  // CHECK: :[[@LINE+1]]:22: warning: 'x' is used as dense memory
  square<<<1, 256>>>(x.data_ptr<float>(), y.data_ptr<float>(), x.numel());
  return y;
}
