// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

static void gemv(cublasHandle_t blas, int m, int n, const float *a, int lda, float *x) {
  cublasSgemv(blas, CUBLAS_OP_N, m, n, x, a, lda, x, 1, x, x, 1);
}
static void gemv(cublasHandle_t blas, int m, int n, const double *a, int lda, double *x) {
  cublasDgemv(blas, CUBLAS_OP_N, m, n, x, a, lda, x, 1, x, x, 1);
}

template <class Real> void apply(cublasHandle_t blas, int m, int n, Real *x) {
  Real *a;
  size_t pitch;
  cudaMallocPitch(&a, &pitch, m * sizeof(Real), n);
  // CHECK: :[[@LINE+1]]:23: warning: {{.*}} [cuda-blas-leading-dimension]
  gemv(blas, m, n, a, m, x);
}

template void apply(cublasHandle_t, int, int, float *);
template void apply(cublasHandle_t, int, int, double *);

// FIXED: gemv(blas, m, n, a, pitch / sizeof(Real), x);
// FIX-ON: note
