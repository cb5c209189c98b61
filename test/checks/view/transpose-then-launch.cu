// A transposed view goes to a kernel that reads it as dense rows, so the sums are those of the
// wrong elements.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <cstdint>

__global__ void sum_rows(const float* in, float* out, int64_t width) {
  float sum = 0;
  for (int64_t c = 0; c < width; ++c) sum += in[blockIdx.x * width + c];
  out[blockIdx.x] = sum;
}

namespace bad {
at::Tensor column_sums(const at::Tensor& x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous() && x.size(1) <= 65535);
  const at::Tensor flipped = x.transpose(0, 1);
  at::Tensor out = at::empty({flipped.size(0)}, x.options());
  // CHECK: :[[@LINE+1]]:36: warning: 'flipped' has the strides that transpose() gave it, but is used as dense memory; fails for sizes [2, 2], strides [1, 2] (kb: {{.*}}) [cuda-view-noncontiguous]
  sum_rows<<<flipped.size(0), 1>>>(flipped.data_ptr<float>(),
                                   out.data_ptr<float>(), flipped.size(1));
  return out;
}
}  // namespace bad

namespace good {
at::Tensor column_sums(const at::Tensor& x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous() && x.size(1) <= 65535);
  const at::Tensor flipped = x.transpose(0, 1).contiguous();
  at::Tensor out = at::empty({flipped.size(0)}, x.options());
  sum_rows<<<flipped.size(0), 1>>>(flipped.data_ptr<float>(),
                                   out.data_ptr<float>(), flipped.size(1));
  return out;
}
}  // namespace good

// FIXED: sum_rows<<<flipped.size(0), 1>>>(flipped.contiguous().data_ptr<float>(),
// FIX-ON: note
