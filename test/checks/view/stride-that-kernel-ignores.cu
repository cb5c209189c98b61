// A stride helps only if the kernel uses it, and a unit inner stride says nothing of the rows.
// RUN: %{check}
#include <ATen/ATen.h>

__global__ void packed(const float *x, int64_t width, int64_t step) { printf("%f", x[blockIdx.x * width + threadIdx.x]); }
__global__ void stepped(const float *x, int64_t step) { printf("%f", x[blockIdx.x * step + threadIdx.x]); }

void ignored(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.stride(1) == 1);
  // CHECK: :[[@LINE+1]]:29: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::4], with sizes [2, 2], strides [8, 1] {{.*}} [cuda-view-unchecked]
  packed<<<x.size(0), 32>>>(x.data_ptr<float>(), x.size(1), x.stride(0));
}

void inner_only(const at::Tensor &x) {
  TORCH_CHECK(x.stride(-1) == 1);
  // CHECK: :[[@LINE+1]]:29: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::8], with sizes [2, 1], strides [8, 1] {{.*}} [cuda-view-unchecked]
  packed<<<x.size(0), 32>>>(x.data_ptr<float>(), x.size(-1), 0);
}

void used(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.stride(1) == 1);
  stepped<<<x.size(0), 32>>>(x.data_ptr<float>(), x.stride(0));
}

// FIXED: packed<<<x.size(0), 32>>>(x.contiguous().data_ptr<float>(), x.size(1), x.stride(0));
// FIXED: packed<<<x.size(0), 32>>>(x.contiguous().data_ptr<float>(), x.size(-1), 0);
// FIX-ON: note note
