// When the vector is a transposed row of a larger matrix, incx still takes the step between rows,
// so gemv walks down a column and out of the matrix.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cassert>

// Element (i, j) is ptr[i * step[0] + j * step[1]].
struct View {
  const float *ptr;
  int extent[2];
  int step[2];
};

inline View uploadRows(const float *host, int rows, int cols) {
  const size_t bytes = sizeof(float) * rows * cols;
  float *cells = nullptr;
  cudaMalloc(&cells, bytes);
  cudaMemcpy(cells, host, bytes, cudaMemcpyHostToDevice);
  return {cells, {rows, cols}, {cols, 1}};
}

inline View rowOf(const View &whole, int i) {
  return {whole.ptr + static_cast<long long>(i) * whole.step[0], {1, whole.extent[1]}, {whole.step[0], whole.step[1]}};
}

namespace bad {
// out = opMat(mat) * opVec(vec), where opVec(vec) has a single column.
void timesVector(cublasHandle_t h, const View &mat, cublasOperation_t opMat, const View &vec,
                 cublasOperation_t opVec, float *out) {
  int unitAxis = opVec == CUBLAS_OP_N ? 1 : 0;
  assert(vec.extent[unitAxis] == 1 && mat.step[0] == 1);
  float one = 1, zero = 0;
  cublasSgemv(h, opMat, mat.extent[0], mat.extent[1], &one,
              mat.ptr, mat.step[1],
              // CHECK: :[[@LINE+1]]:15: warning: the call reaches 68 bytes into x, whose allocation has 64; fails for mat.extent[1]=2 (kb: {{.*}}) [cuda-blas-buffer-extent]
              vec.ptr, vec.step[0],
              &zero, out, 1);
}

void timesLastRow(cublasHandle_t h, const View &mat, const float *eightRows, float *out) {
  const View table = uploadRows(eightRows, 8, mat.extent[1]);
  timesVector(h, mat, CUBLAS_OP_N, rowOf(table, 7), CUBLAS_OP_T, out);
}
} // namespace bad

namespace good {
// out = opMat(mat) * opVec(vec), where opVec(vec) has a single column.
void timesVector(cublasHandle_t h, const View &mat, cublasOperation_t opMat, const View &vec,
                 cublasOperation_t opVec, float *out) {
  int unitAxis = opVec == CUBLAS_OP_N ? 1 : 0;
  assert(vec.extent[unitAxis] == 1 && mat.step[0] == 1);
  float one = 1, zero = 0;
  cublasSgemv(h, opMat, mat.extent[0], mat.extent[1], &one,
              mat.ptr, mat.step[1],
              vec.ptr, vec.step[1 - unitAxis],
              &zero, out, 1);
}

void timesLastRow(cublasHandle_t h, const View &mat, const float *eightRows, float *out) {
  const View table = uploadRows(eightRows, 8, mat.extent[1]);
  timesVector(h, mat, CUBLAS_OP_N, rowOf(table, 7), CUBLAS_OP_T, out);
}
} // namespace good
// FIX-ON: words
