// A flag chooses each size from a shape. The two arms of a leading dimension are exchanged, or a stride that may broadcast is another's.
// RUN: %{check}
#include <cublas_v2.h>

void arms(cublasHandle_t blas, const float *s, bool turn, int rows, int columns, int n, const float *a, const float *b, float *c) {
  const int m = turn ? columns : rows, k = turn ? rows : columns;
  // CHECK: :[[@LINE+1]]:83: warning: lda is 'turn ? m : k', but A has 'turn ? k : m' rows; fails for rows=2, columns=1 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemm(blas, turn ? CUBLAS_OP_T : CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, s, a, turn ? m : k, b, k, s, c, m);
}

void stride(cublasHandle_t blas, const float *s, bool shared, int m, int n, int k, int batch, const float *a, const float *b, float *c) {
  // CHECK: :[[@LINE+1]]:101: warning: strideB is 'shared ? 0 : int64_t(m) * k', the size of another operand, so the matrices of B overlap; fails for k=1, n=2, shared=0, m=1, batch=2 {{.*}} [cuda-blas-batch-stride]
  cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, s, a, m, int64_t(m) * k, b, k, shared ? 0 : int64_t(m) * k, s, c, m, int64_t(m) * n, batch);
}

// FIX-ON: note words
