// The output layout's batch offset is one column, so each product overwrites most of the one
// before.
// RUN: %{check}
#include <cublasLt.h>
#include <cstdint>
inline cublasLtMatrixLayout_t stack_of(int rows, int cols, int32_t count, int64_t step) {
  cublasLtMatrixLayout_t l;
  cublasLtMatrixLayoutCreate(&l, CUDA_R_16F, rows, cols, rows);
  cublasLtMatrixLayoutSetAttribute(l, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &count, sizeof(count));
  cublasLtMatrixLayoutSetAttribute(l, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &step, sizeof(step));
  return l;
}

namespace bad {
void bmm(cublasLtHandle_t lt, const void *a, const void *b, void *d, int m, int n, int k, int count) {
  cublasLtMatmulDesc_t op;
  cublasLtMatmulDescCreate(&op, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  auto la = stack_of(m, k, count, int64_t{m} * k);
  auto lb = stack_of(k, n, count, int64_t{k} * n);
  // CHECK: :[[@LINE+1]]:35: warning: the stride of Ddesc is 'm', so the matrices of D overlap, and overwrite each other; fails for m=1, n=2, count=2 (kb: {{.*}}) [cuda-blas-batch-stride]
  auto ld = stack_of(m, n, count, m);
  const float one = 1, zero = 0;
  cublasLtMatmul(lt, op, &one, a, la, b, lb, &zero, d, ld, d, ld, nullptr, nullptr, 0, nullptr);
}
}  // namespace bad

namespace good {
void bmm(cublasLtHandle_t lt, const void *a, const void *b, void *d, int m, int n, int k, int count) {
  cublasLtMatmulDesc_t op;
  cublasLtMatmulDescCreate(&op, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  auto la = stack_of(m, k, count, int64_t{m} * k);
  auto lb = stack_of(k, n, count, int64_t{k} * n);
  auto ld = stack_of(m, n, count, int64_t{m} * n);
  const float one = 1, zero = 0;
  cublasLtMatmul(lt, op, &one, a, la, b, lb, &zero, d, ld, d, ld, nullptr, nullptr, 0, nullptr);
}
}  // namespace good

// FIXED: auto ld = stack_of(m, n, count, static_cast<long long>(m) * n);
// FIX-ON: note
