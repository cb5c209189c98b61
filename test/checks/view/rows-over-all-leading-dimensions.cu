// Rows are counted over all leading dimensions, and one stride steps through them only if there are two.

// RUN: %{check}

#include <ATen/core/Tensor.h>

__global__ void halve(float *x, int64_t width, int64_t step) {
  for (int64_t c = threadIdx.x; c < width; c += blockDim.x) x[blockIdx.x * step + c] /= 2;
}

void any_rank(at::Tensor x) {
  TORCH_CHECK(x.stride(-1) == 1 && x.numel() <= INT32_MAX);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the rows of 'x' are counted over all its leading dimensions but stepped by one stride, and nothing says that it has only two; fails for x[:, ::4], with sizes [1, 2, 2], strides [32, 8, 1] {{.*}} [cuda-view-unchecked]
  halve<<<x.numel() / x.size(-1), 32>>>(x.data_ptr<float>(), x.size(-1), x.stride(0));
}

void matrix(at::Tensor x) {
  TORCH_CHECK(x.dim() == 2 && x.stride(-1) == 1 && x.numel() <= INT32_MAX);
  halve<<<x.numel() / x.size(-1), 32>>>(x.data_ptr<float>(), x.size(-1), x.stride(0));
}

// FIXED: TORCH_CHECK(x.dim() <= 2, "x must have at most two dimensions");
// FIX-ON: note
