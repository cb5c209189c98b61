// A template with no instantiation is analysed as it is written.
// RUN: %{check}
#include <cublas_v2.h>

template <int Unused>
void product(cublasHandle_t h, const float *a, const float *b, float *c, int m, int n, int k) {
  const float one = 1;
  // CHECK: :[[@LINE+1]]:68: warning: ldb is 'n', but B has 'k' rows; fails for k=2, n=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, n, &one, c, m);
}

// FIXED: cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, b, k, &one, c, m);
// FIX-ON: note
