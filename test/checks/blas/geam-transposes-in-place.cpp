// geam may write over an input only if that is not transposed.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void wrong(cublasHandle_t h, int n, float *a, const float *b, const float *s) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: in place, A must not be transposed and must have the leading dimension of C; fails for any value {{.*}} [cuda-blas-shape]
  cublasSgeam(h, CUBLAS_OP_T, CUBLAS_OP_N, n, n, s, a, n, s, b, n, a, n);
}

void right(cublasHandle_t h, int n, float *a, const float *b, const float *s) {
  cublasSgeam(h, CUBLAS_OP_N, CUBLAS_OP_T, n, n, s, a, n, s, b, n, a, n);
}

// FIX-ON: words
