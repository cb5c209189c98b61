// gemv is given the shape of op(A), as gemm would want, instead of the stored shape, so a
// transposed non-square A is rejected or overruns the output.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

// Column-major; element (i, j) is ptr[i + j * lead].
template <class T> struct Grid {
  T *ptr;
  int extent[2];
  int lead;
};

template <class T> Grid<T> newGrid(int rows, int cols) {
  Grid<T> g{nullptr, {rows, cols}, rows};
  cudaMalloc(&g.ptr, sizeof(T) * rows * cols);
  return g;
}

template <class T>
using GemvFn = cublasStatus_t (*)(cublasHandle_t, cublasOperation_t, int, int, const T *, const T *, int,
                                  const T *, int, const T *, T *, int);
template <class T> GemvFn<T> pickGemv();
template <> inline GemvFn<float> pickGemv<float>() { return &cublasSgemv; }
template <> inline GemvFn<double> pickGemv<double>() { return &cublasDgemv; }

namespace bad {
template <class T>
Grid<T> timesColumn(cublasHandle_t h, const Grid<T> &mat, cublasOperation_t op, const Grid<T> &column) {
  int outAxis = op == CUBLAS_OP_N ? 0 : 1;
  int M = mat.extent[outAxis];
  int sumAxis = op == CUBLAS_OP_N ? 1 : 0;
  int N = mat.extent[sumAxis];
  Grid<T> out = newGrid<T>(M, 1);
  T one = 1, zero = 0;
  pickGemv<T>()(h, op,
                // CHECK: :[[@LINE+1]]:17: warning: the operands do not have the shape given by m and n; fails for op=1, mat.extent[0]=2, mat.extent[1]=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
                M, N,
                &one, mat.ptr, mat.lead, column.ptr, 1, &zero, out.ptr, 1);
  return out;
}

template Grid<float> timesColumn(cublasHandle_t, const Grid<float> &, cublasOperation_t, const Grid<float> &);
} // namespace bad

namespace good {
template <class T>
Grid<T> timesColumn(cublasHandle_t h, const Grid<T> &mat, cublasOperation_t op, const Grid<T> &column) {
  int outAxis = op == CUBLAS_OP_N ? 0 : 1;
  int M = mat.extent[outAxis];
  Grid<T> out = newGrid<T>(M, 1);
  T one = 1, zero = 0;
  pickGemv<T>()(h, op,
                mat.extent[0], mat.extent[1],
                &one, mat.ptr, mat.lead, column.ptr, 1, &zero, out.ptr, 1);
  return out;
}

template Grid<float> timesColumn(cublasHandle_t, const Grid<float> &, cublasOperation_t, const Grid<float> &);
} // namespace good

// FIXED: op == CUBLAS_OP_N ? M : N, op == CUBLAS_OP_N ? N : M,
// FIX-ON: note
