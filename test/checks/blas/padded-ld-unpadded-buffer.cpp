// The padding is meant, and the caller is told of it, so the buffer has to grow.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

float *project(cublasHandle_t blas, const float *w, const float *x, int outputs, int inputs, int batch, int *ld) {
  const int padded = (outputs + 15) / 16 * 16;
  *ld = padded;
  float *y;
  cudaMalloc(&y, sizeof(float) * outputs * batch);
  const float one = 1, zero = 0;
  // CHECK: :[[@LINE+1]]:106: warning: the call reaches 68 bytes into C, whose allocation has 8; fails for outputs=1, batch=2 (kb: {{.*}}) [cuda-blas-buffer-extent]
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, outputs, batch, inputs, &one, w, inputs, x, inputs, &zero, y, padded);
  return y;
}

// FIXED: cudaMalloc(&y, sizeof(float) * padded * batch);
// FIX-ON: note
