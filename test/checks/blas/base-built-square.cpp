// RUN: %{check}
#include <cublas_v2.h>

class Matrix {
public:
  Matrix(int rows, int columns) : rows(rows), columns(columns) {}

protected:
  const int rows, columns;
};

class Square : public Matrix {
public:
  explicit Square(int n) : Matrix(n, n) {}
  void apply(cublasHandle_t blas, const float *scale, const float *a, const float *x, float *y) const {
    cublasSgemv(blas, CUBLAS_OP_N, rows, columns, scale, a, columns, x, 1, scale, y, 1);
  }
};

class Any : public Matrix {
public:
  explicit Any(int n) : Matrix(n, n) {}
  Any(int m, int n) : Matrix(m, n) {}
  void apply(cublasHandle_t blas, const float *scale, const float *a, const float *x, float *y) const {
    // CHECK: :[[@LINE+1]]:23: warning: the arguments fit row-major storage{{.*}} [cuda-blas-leading-dimension]
    cublasSgemv(blas, CUBLAS_OP_N, rows, columns, scale, a, columns, x, 1, scale, y, 1);
  }
};
// FIX-ON: note
