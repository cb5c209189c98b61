// Correct: with m >= n, one leading dimension m also serves the n x n matrices, which are allocated
// with that padding.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

void factorise(double *u, double *sigma, double *vt, int lead);

void rebuild(cublasHandle_t h, double *a) {
  const int m = 9, n = 4;
  const int lda = m;
  double *u, *sigma, *vt, *scaled;
  cudaMalloc(&u, sizeof(double) * lda * m);
  cudaMalloc(&sigma, sizeof(double) * n);
  cudaMalloc(&vt, sizeof(double) * lda * n);
  cudaMalloc(&scaled, sizeof(double) * lda * n);
  factorise(u, sigma, vt, lda);
  const double one = 1, zero = 0;
  cublasDdgmm(h, CUBLAS_SIDE_LEFT, n, n, vt, lda, sigma, 1, scaled, lda);
  // ldb is spelled m although only k = n rows are required.
  cublasDgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, n, &one, u, lda, scaled, lda, &zero, a, lda);
  cudaFree(u);
  cudaFree(sigma);
  cudaFree(vt);
  cudaFree(scaled);
}

// SITES: 2 proven, 0 undecided
