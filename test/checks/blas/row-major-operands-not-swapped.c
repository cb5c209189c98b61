// Row-major matrices and their row lengths go to a column-major GEMM unswapped; only square shapes
// are accepted, and they give B*A.
// RUN: %{check}
#include <cublas_v2.h>

#define CHECK(call) do { if ((call) != CUBLAS_STATUS_SUCCESS) return -1; } while (0)

// namespace bad
int product_bad(cublasHandle_t blas, const float *a, const float *b, float *c, int m, int n, int k) {
  const float one = 1, zero = 0;
  // CHECK: :[[@LINE+1]]:53: warning: the arguments fit row-major storage, but the routine is column-major; fails for m=2, k=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
  CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, k, b, n, &zero, c, n));
  return 0;
}

// namespace good
int product_good(cublasHandle_t blas, const float *a, const float *b, float *c, int m, int n, int k) {
  const float one = 1, zero = 0;
  CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
  return 0;
}

// FIXED: CHECK(cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n));
// FIX-ON: note
