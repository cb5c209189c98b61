// Matrices live in pitched allocations but gemm is told they are packed, so the result is silently
// wrong whenever a row is padded.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <climits>
#include <cstdlib>

inline int floatsIn(size_t bytes) {
  size_t count = bytes / sizeof(float);
  if (count > INT_MAX)
    std::abort();
  return static_cast<int>(count);
}

namespace bad {
// Row-major: z[rows, cols] = x[rows, depth] * y[depth, cols].
void hostProduct(cublasHandle_t h, const float *x, const float *y, float *z, int rows, int cols, int depth) {
  const size_t cell = sizeof(float);
  float *dx, *dy, *dz;
  size_t pitchX, pitchY, pitchZ;
  cudaMallocPitch((void **)&dx, &pitchX, cell * depth, rows);
  cudaMallocPitch((void **)&dy, &pitchY, cell * cols, depth);
  cudaMallocPitch((void **)&dz, &pitchZ, cell * cols, rows);
  cudaMemcpy2D(dx, pitchX, x, cell * depth, cell * depth, rows, cudaMemcpyHostToDevice);
  cudaMemcpy2D(dy, pitchY, y, cell * cols, cell * cols, depth, cudaMemcpyHostToDevice);

  float one = 1, zero = 0;
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, cols, rows, depth, &one,
              // CHECK: :[[@LINE+1]]:19: warning: lda is 'cols', but A was allocated with padded rows; fails for cols=1, depth=2, pitchY=16 (kb: {{.*}}) [cuda-blas-leading-dimension]
              dy, cols,
              // CHECK: :[[@LINE+1]]:19: warning: ldb is 'depth', but B was allocated with padded rows; fails for depth=1, rows=2, pitchX=16 (kb: {{.*}}) [cuda-blas-leading-dimension]
              dx, depth, &zero,
              // CHECK: :[[@LINE+1]]:19: warning: ldc is 'cols', but C was allocated with padded rows; fails for cols=1, rows=2, pitchZ=16 (kb: {{.*}}) [cuda-blas-leading-dimension]
              dz, cols);

  cudaMemcpy2D(z, cell * cols, dz, pitchZ, cell * cols, rows, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
} // namespace bad

namespace good {
// Row-major: z[rows, cols] = x[rows, depth] * y[depth, cols].
void hostProduct(cublasHandle_t h, const float *x, const float *y, float *z, int rows, int cols, int depth) {
  const size_t cell = sizeof(float);
  float *dx, *dy, *dz;
  size_t pitchX, pitchY, pitchZ;
  cudaMallocPitch((void **)&dx, &pitchX, cell * depth, rows);
  cudaMallocPitch((void **)&dy, &pitchY, cell * cols, depth);
  cudaMallocPitch((void **)&dz, &pitchZ, cell * cols, rows);
  cudaMemcpy2D(dx, pitchX, x, cell * depth, cell * depth, rows, cudaMemcpyHostToDevice);
  cudaMemcpy2D(dy, pitchY, y, cell * cols, cell * cols, depth, cudaMemcpyHostToDevice);

  float one = 1, zero = 0;
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, cols, rows, depth, &one,
              dy, floatsIn(pitchY),
              dx, floatsIn(pitchX), &zero,
              dz, floatsIn(pitchZ));

  cudaMemcpy2D(z, cell * cols, dz, pitchZ, cell * cols, rows, cudaMemcpyDeviceToHost);
  cudaFree(dx);
  cudaFree(dy);
  cudaFree(dz);
}
} // namespace good

// FIXED: dy, pitchY / sizeof(float),
// FIXED: dx, pitchX / sizeof(float), &zero,
// FIXED: dz, pitchZ / sizeof(float));
// FIX-ON: note note note
