// Correct: blocks of a larger matrix keep the parent's leading dimension, and the last block ends
// exactly at the end of the allocation.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

// Trailing update of a blocked factorisation: order is the ld of all three blocks.
void trailingUpdate(cublasHandle_t h, double *mat, int order, int done, int panel) {
  const int next = done + panel;
  const int rest = order - next;
  if (rest <= 0)
    return;
  const double one = 1, minusOne = -1;
  cublasDgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, rest, rest, panel, &minusOne,
              mat + next + size_t(done) * order, order,
              mat + done + size_t(next) * order, order, &one,
              mat + next + size_t(next) * order, order);
}

// The corner block needs (cols - 1) * ld + rows elements, which is fewer than ld * cols.
void cornerTimesVector(cublasHandle_t h, const float *x, float *y) {
  constexpr int ld = 10, allCols = 8, rows = 4, cols = 3;
  float *mat;
  cudaMalloc(&mat, sizeof(float) * ld * allCols);
  cudaMemset(mat, 0, sizeof(float) * ld * allCols);
  const float one = 1, zero = 0;
  cublasSgemv(h, CUBLAS_OP_N, rows, cols, &one, mat + (allCols - cols) * ld + (ld - rows), ld, x, 1, &zero, y, 1);
  cudaFree(mat);
}

// SITES: 1 proven, 1 undecided
