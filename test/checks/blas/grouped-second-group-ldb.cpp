// The second group of a grouped GEMM has k = 96 but was given the first group's ldb.
// RUN: %{check}
#include <cublas_v2.h>

namespace bad {
cublasStatus_t experts(cublasHandle_t h, const float *const *w, const float *const *x, float *const *y) {
  const cublasOperation_t op[2] = {CUBLAS_OP_N, CUBLAS_OP_N};
  const int m[2] = {128, 128}, n[2] = {16, 24}, k[2] = {64, 96}, members[2] = {3, 5};
  const int lda[2] = {128, 128}, ldb[2] = {64, 64}, ldc[2] = {128, 128};
  const float alpha[2] = {1, 1}, beta[2] = {0, 0};
  // CHECK: :[[@LINE+1]]:10: warning: ldb_array is too small, but Barray has 96 rows; fails for k_array=96, n_array=24, ldb_array=64 (kb: {{.*}}) [cuda-blas-leading-dimension]
  return cublasSgemmGroupedBatched(h, op, op, m, n, k, alpha, w, lda, x, ldb, beta, y, ldc, 2, members);
}
}  // namespace bad

namespace good {
cublasStatus_t experts(cublasHandle_t h, const float *const *w, const float *const *x, float *const *y) {
  const cublasOperation_t op[2] = {CUBLAS_OP_N, CUBLAS_OP_N};
  const int m[2] = {128, 128}, n[2] = {16, 24}, k[2] = {64, 96}, members[2] = {3, 5};
  const int lda[2] = {128, 128}, ldb[2] = {64, 96}, ldc[2] = {128, 128};
  const float alpha[2] = {1, 1}, beta[2] = {0, 0};
  return cublasSgemmGroupedBatched(h, op, op, m, n, k, alpha, w, lda, x, ldb, beta, y, ldc, 2, members);
}
}  // namespace good
// FIX-ON: words
