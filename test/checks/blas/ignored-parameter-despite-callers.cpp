// A wrapper that ignores its ldc is wrong, although today's only caller passes a dense matrix.

// RUN: %{check}

#include <cublas_v2.h>

static void multiply(cublasHandle_t blas, int m, int n, int k, const float *a, int lda, const float *b,
                     int ldb, float *c, int ldc) {
  const float one = 1, zero = 0;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: ldc is 'm', and the parameter 'ldc' goes unused; fails for m=1, n=2, ldc=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, lda, b, ldb, &zero, c, m);
}

void forward(cublasHandle_t blas, int m, int n, int k, const float *a, const float *b, float *c) {
  multiply(blas, m, n, k, a, m, b, k, c, m);
}

// FIXED: cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, lda, b, ldb, &zero, c, ldc);
// FIX-ON: note
