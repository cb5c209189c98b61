// The tensor that comes from outside as it is leads the warning.

// RUN: %{check}

#include <ATen/ATen.h>

__global__ void add(const float *a, const float *b, float *out) {
  out[threadIdx.x] = a[threadIdx.x] + b[threadIdx.x];
}

at::Tensor run(const at::Tensor &a, const at::Tensor &b) {
  const at::Tensor doubled = a * 2, out = at::empty({a.size(0), a.size(1)});
  // CHECK: :[[@LINE+1]]:{{.*}} note: same cause: 'doubled' is used as dense memory
  add<<<1, 32>>>(doubled.data_ptr<float>(),
                 // CHECK: :[[@LINE+1]]:{{.*}} warning: 'b' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
                 b.data_ptr<float>(), out.data_ptr<float>());
  return out;
}

// FIXED: const at::Tensor doubled = (a * 2).contiguous(), out = at::empty({a.size(0), a.size(1)});
// FIXED: b.contiguous().data_ptr<float>(), out.data_ptr<float>());
// FIX-ON: note
