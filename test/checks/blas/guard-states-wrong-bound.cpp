// A row-major bound before a column-major call excuses nothing.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void wrong(cublasHandle_t h, int m, int n, const float *a, int lda, const float *x, float *y, const float *s) {
  if (lda < n)
    return;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is tested, but not against the 'm' rows of A; fails for m=2, n=1, lda=1 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemv(h, CUBLAS_OP_N, m, n, s, a, lda, x, 1, s, y, 1);
}

void right(cublasHandle_t h, int m, int n, const float *a, int lda, const float *x, float *y, const float *s) {
  if (lda < m)
    return;
  cublasSgemv(h, CUBLAS_OP_N, m, n, s, a, lda, x, 1, s, y, 1);
}

// FIXED: if (lda < n || lda < m)
// FIX-ON: note
