// The diagonal of a 48 x 80 matrix has 48 entries, but 80 are summed.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
void assemble(float *jacobian, int rows, int cols);

namespace bad {
float diagonal_mass(cublasHandle_t h) {
  constexpr int kRows = 48, kCols = 80;
  float *j, sum = 0;
  cudaMallocManaged(&j, sizeof(float) * kRows * kCols);
  assemble(j, kRows, kCols);
  // CHECK: :[[@LINE+1]]:25: warning: the call reaches 15488 bytes into x, whose allocation has 15360; fails for n=80, incx=49 (kb: {{.*}}) [cuda-blas-buffer-extent]
  cublasSasum(h, kCols, j, kRows + 1, &sum);
  cudaFree(j);
  return sum;
}
}  // namespace bad

namespace good {
float diagonal_mass(cublasHandle_t h) {
  constexpr int kRows = 48, kCols = 80;
  float *j, sum = 0;
  cudaMallocManaged(&j, sizeof(float) * kRows * kCols);
  assemble(j, kRows, kCols);
  cublasSasum(h, kRows, j, kRows + 1, &sum);
  cudaFree(j);
  return sum;
}
}  // namespace good
// FIX-ON: words
