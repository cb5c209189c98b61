// The helper checks nothing, but the warning is about the view that its caller makes.
// RUN: %{check}
#include <ATen/core/Tensor.h>

__global__ void sum(const float *x, int64_t rows, int64_t cols, float *out) {
  for (int64_t c = 0; c < cols; ++c) out[blockIdx.x] += x[blockIdx.x * cols + c];
}

static void sumRows(const at::Tensor &x, float *out) {
  // CHECK: :[[@LINE+1]]:25: warning: 'x' has the strides that t() gave it, but is used as dense memory; fails for sizes [2, 2], strides [1, 2] (kb: {{.*}}) [cuda-view-noncontiguous]
  sum<<<x.size(0), 1>>>(x.data_ptr<float>(), x.size(0), x.size(1), out);
}

void sumColumns(const at::Tensor &x, float *out) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  sumRows(x.t(), out);
}

// FIXED: sum<<<x.size(0), 1>>>(x.contiguous().data_ptr<float>(), x.size(0), x.size(1), out);
// FIX-ON: note
