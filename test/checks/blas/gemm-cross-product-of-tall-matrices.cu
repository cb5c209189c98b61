// For X^T Y of two tall row-major matrices the sizes and leading dimensions are set from the row
// counts, so gemm runs far past X and the small result.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void loadSamples(float *x, float *y);

namespace bad {
// samples is much larger than features.
float *crossProduct(cublasHandle_t h, int samples, int features) {
  float *x, *y, *cross;
  cudaMalloc(&x, sizeof(float) * samples * features);
  cudaMalloc(&y, sizeof(float) * samples * features);
  cudaMalloc(&cross, sizeof(float) * features * features);
  loadSamples(x, y);

  int m = samples, n = samples, k = features;
  int lda = m, ldb = k, ldc = m;
  float one = 1, zero = 0;
  // CHECK: :[[@LINE+1]]:50: warning: the operands do not have the shape given by k, m, n; fails for samples=1, features=2 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasSgemm(h, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, &one, x, lda, y, ldb, &zero, cross, ldc);
  cudaFree(x);
  cudaFree(y);
  return cross;
}
} // namespace bad

namespace good {
// samples is much larger than features.
float *crossProduct(cublasHandle_t h, int samples, int features) {
  float *x, *y, *cross;
  cudaMalloc(&x, sizeof(float) * samples * features);
  cudaMalloc(&y, sizeof(float) * samples * features);
  cudaMalloc(&cross, sizeof(float) * features * features);
  loadSamples(x, y);

  int m = features, n = features, k = samples;
  int lda = m, ldb = n, ldc = m;
  float one = 1, zero = 0;
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_T, m, n, k, &one, x, lda, y, ldb, &zero, cross, ldc);
  cudaFree(x);
  cudaFree(y);
  return cross;
}
} // namespace good

// FIXED: cublasSgemm(h, CUBLAS_OP_T, CUBLAS_OP_N, features, features, samples, &one, x, lda, y, samples, &zero, cross, features);
// FIX-ON: note
