// A caller whose sizes are not known does not excuse a wrapper.
// RUN: %{check}
#include <cublas_v2.h>

int nextSize();

static void product(cublasHandle_t h, const float *a, float *c, int m, int n, int k) {
  const float one = 1;
  // CHECK: :[[@LINE+1]]:80: warning: ldc is 'n', but C has 'm' rows; fails for m=2, n=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, a, k, &one, c, n);
}

void sweep(cublasHandle_t h, const float *a, float *c) {
  product(h, a, c, nextSize(), nextSize(), nextSize());
}

void describe(int m, int n, int k);

void announced(cublasHandle_t h, const float *a, float *c, int m, int n, int k) {
  describe(m, n, k);
  product(h, a, c, m, n, k);
}

// FIXED: cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, a, k, &one, c, m);
// FIX-ON: note
