// The batch count is the larger of two broadcast batches but both operands get a full stride, so a
// single matrix is read past its end.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <algorithm>
#include <cublas_v2.h>

namespace bad {
at::Tensor batched_product(cublasHandle_t blas, const at::Tensor& a, const at::Tensor& b) {
  TORCH_CHECK(a.dim() == 3 && b.dim() == 3 && a.is_contiguous() && b.is_contiguous());
  TORCH_CHECK(a.size(2) == b.size(1));
  TORCH_CHECK(a.size(0) == b.size(0) || a.size(0) == 1 || b.size(0) == 1);
  const int64_t batch = std::max(a.size(0), b.size(0)), m = a.size(1), k = a.size(2), n = b.size(2);
  at::Tensor c = at::empty({batch, m, n}, a.options());
  const float one = 1, zero = 0;
  cublasSgemmStridedBatched_64(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                               // CHECK: :[[@LINE+1]]:56: warning: A holds one matrix, but its stride is not 0, so the call reaches byte 8 of 4; fails for n=1, k=1, a.size(0)=2, b.size(0)=1 (kb: {{.*}}) [cuda-blas-batch-stride]
                               b.data_ptr<float>(), n, k * n,
                               // CHECK: :[[@LINE+1]]:56: warning: B holds one matrix, but its stride is not 0, so the call reaches byte 8 of 4; fails for k=1, m=1, a.size(0)=1, b.size(0)=2 (kb: {{.*}}) [cuda-blas-batch-stride]
                               a.data_ptr<float>(), k, m * k,
                               &zero, c.data_ptr<float>(), n, m * n, batch);
  return c;
}
}  // namespace bad

namespace good {
at::Tensor batched_product(cublasHandle_t blas, const at::Tensor& a, const at::Tensor& b) {
  TORCH_CHECK(a.dim() == 3 && b.dim() == 3 && a.is_contiguous() && b.is_contiguous());
  TORCH_CHECK(a.size(2) == b.size(1));
  TORCH_CHECK(a.size(0) == b.size(0) || a.size(0) == 1 || b.size(0) == 1);
  const int64_t batch = std::max(a.size(0), b.size(0)), m = a.size(1), k = a.size(2), n = b.size(2);
  if (a.size(0) == 0 || b.size(0) == 0) return at::empty({0, m, n}, a.options());
  at::Tensor c = at::empty({batch, m, n}, a.options());
  const float one = 1, zero = 0;
  cublasSgemmStridedBatched_64(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one,
                               b.data_ptr<float>(), n, b.size(0) == 1 ? 0 : k * n,
                               a.data_ptr<float>(), k, a.size(0) == 1 ? 0 : m * k,
                               &zero, c.data_ptr<float>(), n, m * n, batch);
  return c;
}
}  // namespace good

// FIXED: b.data_ptr<float>(), n, b.size(0) == 1 ? 0 : k * n,
// FIXED: a.data_ptr<float>(), k, a.size(0) == 1 ? 0 : m * k,
// FIX-ON: note note
