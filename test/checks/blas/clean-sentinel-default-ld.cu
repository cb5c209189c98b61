// Correct: leading dimensions default to -1 and are replaced before the call, so the negative
// constants never reach cuBLAS.
// RUN: %{check}
#include <cublas_v2.h>

void product(cublasHandle_t h, const float *a, const float *b, float *c, int m, int n, int k, bool flipA = true,
             int lda = -1, int ldb = -1, int ldc = -1) {
  const cublasOperation_t opA = flipA ? CUBLAS_OP_T : CUBLAS_OP_N;
  if (lda == -1)
    lda = opA == CUBLAS_OP_N ? m : k;
  if (ldb == -1)
    ldb = k;
  if (ldc == -1)
    ldc = m;
  const float one = 1, zero = 0;
  cublasSgemm(h, opA, CUBLAS_OP_N, m, n, k, &one, a, lda, b, ldb, &zero, c, ldc);
}

void useDefaults(cublasHandle_t h, const float *a, const float *b, float *c) { product(h, a, b, c, 48, 20, 72); }

// SITES: 1 proven, 0 undecided
