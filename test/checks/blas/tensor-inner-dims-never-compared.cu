// k is taken from one tensor and never compared with the other, so operands that do not fit are
// read out of bounds.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <cublas_v2.h>

namespace bad {
at::Tensor project(cublasHandle_t blas, const at::Tensor& x, const at::Tensor& w) {
  TORCH_CHECK(x.dim() == 2 && w.dim() == 2 && x.is_contiguous() && w.is_contiguous());
  const int64_t m = x.size(0), k = x.size(1), n = w.size(1);
  at::Tensor y = at::empty({m, n}, x.options());
  const float one = 1, zero = 0;
  cublasSgemm_64(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                 // CHECK: :[[@LINE+1]]:18: warning: nothing ties the shape of 'w' to the sizes with which it is read as A; fails for n=1, k=2 (kb: {{.*}}) [cuda-blas-shape]
                 w.data_ptr<float>(), n, x.data_ptr<float>(), k, &zero, y.data_ptr<float>(), n);
  return y;
}
}  // namespace bad

namespace good {
at::Tensor project(cublasHandle_t blas, const at::Tensor& x, const at::Tensor& w) {
  TORCH_CHECK(x.dim() == 2 && w.dim() == 2 && x.is_contiguous() && w.is_contiguous());
  TORCH_CHECK(x.size(-1) == w.size(-2));
  const int64_t m = x.size(0), k = x.size(1), n = w.size(1);
  at::Tensor y = at::empty({m, n}, x.options());
  const float one = 1, zero = 0;
  cublasSgemm_64(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                 w.data_ptr<float>(), n, x.data_ptr<float>(), k, &zero, y.data_ptr<float>(), n);
  return y;
}
}  // namespace good

// FIXED: TORCH_CHECK(w.size(0) == k, "w has the wrong shape");
// FIX-ON: note
