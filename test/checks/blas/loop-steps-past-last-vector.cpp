// The last round writes vector number `steps`, which only the second buffer has.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void tooShort(cublasHandle_t blas, int n, int steps, const float *factor) {
  float *basis;
  cudaMalloc(&basis, sizeof(float) * n * steps);
  for (int j = 0; j < steps; ++j) {
    // CHECK: :[[@LINE+1]]:34: warning: {{.*}} [cuda-blas-buffer-extent]
    cublasSscal(blas, n, factor, basis + size_t(j + 1) * n, 1);
    // CHECK: :[[@LINE+1]]:44: note: same cause: the call reaches
    cublasSaxpy(blas, n, factor, basis, 1, basis + size_t(j + 1) * n, 1);
  }
}

void longEnough(cublasHandle_t blas, int n, int steps, const float *factor) {
  float *basis;
  cudaMalloc(&basis, sizeof(float) * n * (steps + size_t(1)));
  for (int j = 0; j < steps; ++j) cublasSscal(blas, n, factor, basis + size_t(j + 1) * n, 1);
}

// The caller relates these two.
void ownCapacity(cublasHandle_t blas, int n, int steps, int capacity, const float *factor) {
  float *basis;
  cudaMalloc(&basis, sizeof(float) * n * capacity);
  for (int j = 0; j < steps; ++j) cublasSscal(blas, n, factor, basis + size_t(j) * n, 1);
}
// FIX-ON: words
