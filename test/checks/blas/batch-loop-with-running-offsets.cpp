// A batch loop keeps an offset for each operand, and moves B's on by the size of A.

// RUN: %{check}

#include <cublas_v2.h>

void wrong(cublasHandle_t blas, int m, int n, int k, const float *a, const float *b, float *c, int batch) {
  const float one = 1, zero = 0;
  size_t in_a = 0, in_b = 0, in_c = 0;
  for (int i = 0; i < batch; ++i) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the loop steps through B by the size of A; fails for k=1, n=2, m=1 {{.*}} [cuda-blas-batch-stride]
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a + in_a, m, b + in_b, k, &zero, c + in_c, m);
    in_a += size_t(m) * k;
    in_b += size_t(m) * k;
    in_c += size_t(m) * n;
  }
}

void right(cublasHandle_t blas, int m, int n, int k, const float *a, const float *b, float *c, int batch) {
  const float one = 1, zero = 0;
  size_t in_a = 0, in_b = 0, in_c = 0;
  for (int i = 0; i < batch; ++i) {
    cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a + in_a, m, b + in_b, k, &zero, c + in_c, m);
    in_a += size_t(m) * k;
    in_b += size_t(k) * n;
    in_c += size_t(m) * n;
  }
}

// FIX-ON: words
