// Each size is short by a constant, so the comparison fails whatever the variable is. The warning
// still names a value for it, and one that the code allows.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void copy_leading_part(cublasHandle_t h, const double *x, int j) {
  double *y;
  cudaMalloc((void **)&y, j * sizeof(double));
  // CHECK: :[[@LINE+1]]:31: warning: the call reaches 16 bytes into y, whose allocation has 8; fails for j=1 (kb:
  cublasDcopy(h, j + 1, x, 1, y, 1);
}

void copy_interior(cublasHandle_t h, const double *x, int n) {
  double *y;
  cudaMalloc((void **)&y, (n - 3) * sizeof(double));
  // CHECK: :[[@LINE+1]]:31: warning: the call reaches 16 bytes into y, whose allocation has 0; fails for n=3 (kb:
  cublasDcopy(h, n - 1, x, 1, y, 1);
}

void multiply(cublasHandle_t h, const float *a, const float *b, float *c, int m, int n, int k) {
  const float one = 1;
  if (m < 16)
    return;
  // CHECK: :[[@LINE+1]]:62: warning: lda is 'm - 1', but A has 'm' rows; fails for m=16 (kb:
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m - 1, b, k, &one, c, m);
}
// FIX-ON: words words note
