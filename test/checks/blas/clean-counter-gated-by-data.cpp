// Correct: only a marked column has a partner after it, and the last one is never marked.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void addPartners(cublasHandle_t h, const bool *marked, int n) {
  float *columns;
  cudaMalloc(&columns, sizeof(float) * n * n);
  const float one = 1;
  for (size_t j = 0; j < size_t(n); ++j)
    if (marked[j]) cublasSaxpy(h, n, &one, columns + (j + 1) * n, 1, columns + j * n, 1);
  cudaFree(columns);
}

// SITES: 0 proven, 1 undecided
