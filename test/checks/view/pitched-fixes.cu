// A copy is given the pitch. Rows lose their padding only if nothing but copies takes the pitch.
// RUN: %{check}
#include <cuda_runtime.h>

__global__ void fill(float *x, size_t cols) {
  for (size_t c = threadIdx.x; c < cols; c += blockDim.x) x[blockIdx.x * cols + c] = 1;
}

void filled(float *host, size_t cols, unsigned rows) {
  float *x;
  size_t pitch;
  // FIXED: cudaMalloc(&x, (pitch = cols * sizeof(float)) * rows);
  cudaMallocPitch(&x, &pitch, cols * sizeof(float), rows);
  // CHECK: :[[@LINE+1]]:3: warning: a buffer with padded rows is used here without its pitch
  fill<<<rows, 256>>>(x, cols);
  cudaMemcpy2D(host, cols * sizeof(float), x, pitch, cols * sizeof(float), rows, cudaMemcpyDefault);
}

size_t uploaded(float **out, const float *host, size_t cols, size_t rows) {
  float *x;
  size_t step;
  const size_t width = cols * sizeof(float);
  // FIXED: cudaMallocPitch(&x, &step, width, rows);
  cudaMallocPitch(&x, &step, width, rows);
  // FIXED: cudaMemcpy2D(x, step, host, width, width, rows, cudaMemcpyDefault);
  // CHECK: :[[@LINE+1]]:3: warning: a buffer with padded rows is used here without its pitch
  cudaMemcpy2D(x, width, host, width, width, rows, cudaMemcpyDefault);
  *out = x;
  return step;
}
// FIX-ON: note note
