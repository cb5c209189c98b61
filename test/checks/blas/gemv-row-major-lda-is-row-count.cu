// A row-major matrix is given its row count as lda, which passes validation but skips elements and
// reads past the buffer.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

#define HEIGHT 7
#define WIDTH 4

namespace bad {
void apply(cublasHandle_t h, const float (&table)[HEIGHT][WIDTH], const float *x, float *y) {
  float *mat;
  cudaMalloc(&mat, HEIGHT * WIDTH * sizeof(float));
  cudaMemcpy(mat, table, HEIGHT * WIDTH * sizeof(float), cudaMemcpyHostToDevice);
  int lda = HEIGHT;
  float one = 1, zero = 0;
  // CHECK: :[[@LINE+1]]:57: warning: the call reaches 184 bytes into A, whose allocation has 112; fails for m=4, n=7, lda=7 (kb: {{.*}}) [cuda-blas-buffer-extent]
  cublasSgemv(h, CUBLAS_OP_T, WIDTH, HEIGHT, &one, mat, lda, x, 1, &zero, y, 1);
  cudaFree(mat);
}
} // namespace bad

namespace good {
void apply(cublasHandle_t h, const float (&table)[HEIGHT][WIDTH], const float *x, float *y) {
  float *mat;
  cudaMalloc(&mat, HEIGHT * WIDTH * sizeof(float));
  cudaMemcpy(mat, table, HEIGHT * WIDTH * sizeof(float), cudaMemcpyHostToDevice);
  int lda = WIDTH;
  float one = 1, zero = 0;
  cublasSgemv(h, CUBLAS_OP_T, WIDTH, HEIGHT, &one, mat, lda, x, 1, &zero, y, 1);
  cudaFree(mat);
}
} // namespace good

// FIXED: int lda = WIDTH;
// FIX-ON: note
