// A's batches are stepped by B's size, where flags choose the leading dimensions.

// RUN: %{check}

#include <cublas_v2.h>

void multiply(cublasHandle_t blas, bool turn_a, bool turn_b, int m, int n, int k, const float *a,
              const float *b, float *c, int batch) {
  const float one = 1, zero = 0;
  const int lda = turn_a ? k : m, ldb = turn_b ? n : k;
  const long step_b = long(k) * n;
  cublasSgemmStridedBatched(blas, turn_a ? CUBLAS_OP_T : CUBLAS_OP_N, turn_b ? CUBLAS_OP_T : CUBLAS_OP_N,
                            m, n, k, &one,
                            // CHECK: :[[@LINE+1]]:{{.*}} warning: strideA is 'step_b', the size of another operand, so the matrices of A overlap; fails for m=2, k=1, turn_a=0, n=1, batch=2, step_b=1 {{.*}} [cuda-blas-batch-stride]
                            a, lda, step_b,
                            b, ldb, step_b, &zero, c, m, long(m) * n, batch);
}

// FIXED: a, lda, static_cast<long long>(lda) * (turn_a ? m : k),
// FIX-ON: note
