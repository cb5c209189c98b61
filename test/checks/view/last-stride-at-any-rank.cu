// The rank is not checked, so the fix names the last stride from the end.
// RUN: %{check}
#include <ATen/core/Tensor.h>

__global__ void scale(float *x, int64_t cols, int64_t rowStep) {
  for (int64_t c = threadIdx.x; c < cols; c += blockDim.x) x[blockIdx.x * rowStep + c] *= 2;
}

void twice(at::Tensor x) {
  // CHECK: :[[@LINE+1]]:29: warning: some strides of 'x' are passed on, but stride 1 is neither passed nor checked; fails for x[::2, ::2], with sizes [2, 2], strides [8, 2] (kb: {{.*}}) [cuda-view-noncontiguous]
  scale<<<x.size(0), 256>>>(x.data_ptr<float>(), x.size(1), x.stride(0));
}

// FIXED: TORCH_CHECK(x.size(-1) <= 1 || x.stride(-1) == 1, "x has strides that the kernel cannot follow");
// FIX-ON: note
