// A row-major matrix class hands its rows, columns and row pitch to gemv unswapped, so the product
// is wrong and tall matrices are rejected.
// RUN: %{check}
#include <cublas.h>
#include <cuda_runtime.h>
#include <cassert>

inline void anyGemv(char op, int m, int n, float alpha, const float *a, int lda, const float *x, int incx,
                    float beta, float *y, int incy) {
  cublasSgemv(op, m, n, alpha, a, lda, x, incx, beta, y, incy);
}
inline void anyGemv(char op, int m, int n, double alpha, const double *a, int lda, const double *x, int incx,
                    double beta, double *y, int incy) {
  cublasDgemv(op, m, n, alpha, a, lda, x, incx, beta, y, incy);
}

template <class T> class Table {
  T *cells;
  int height, width, pitch;

public:
  Table(int rows, int cols, int stride) : height(rows), width(cols), pitch(stride) {
    cudaMalloc(&cells, sizeof(T) * height * pitch);
    cudaMemset(cells, 0, sizeof(T) * height * pitch);
  }
  int rows() const { return height; }
  int cols() const { return width; }
  int stride() const { return pitch; }
  const T *data() const { return cells; }
  const T *address(size_t r, size_t c) const { return cells + r * pitch + c; }
};

namespace bad {
template <class T> struct Series {
  T *values;
  int length;

  void addProduct(T alpha, const Table<T> &t, bool flip, const Series &in, T beta) {
    assert(flip ? t.rows() == in.length && t.cols() == length : t.cols() == in.length && t.rows() == length);
    // CHECK: :[[@LINE+1]]:13: warning: the arguments fit row-major storage, but the routine is column-major; fails for m=300, n=20, lda=32 (kb: {{.*}}) [cuda-blas-leading-dimension]
    anyGemv(flip ? 'T' : 'N', t.rows(), t.cols(), alpha, t.data(), t.stride(), in.values, 1, beta, values, 1);
  }
};

template struct Series<float>;
template struct Series<double>;

void addTallProduct(Series<float> &out, const Series<float> &in) {
  const Table<float> tall(300, 20, 32);
  out.addProduct(1, tall, false, in, 1);
}
} // namespace bad

namespace good {
template <class T> struct Series {
  T *values;
  int length;

  void addProduct(T alpha, const Table<T> &t, bool flip, const Series &in, T beta) {
    assert(flip ? t.rows() == in.length && t.cols() == length : t.cols() == in.length && t.rows() == length);
    anyGemv(flip ? 'N' : 'T', t.cols(), t.rows(), alpha, t.data(), t.stride(), in.values, 1, beta, values, 1);
  }
};

template struct Series<float>;
template struct Series<double>;

void addTallProduct(Series<float> &out, const Series<float> &in) {
  const Table<float> tall(300, 20, 32);
  out.addProduct(1, tall, false, in, 1);
}
} // namespace good

// FIXED: anyGemv(flip ? 'N' : 'T', t.cols(), t.rows(), alpha, t.data(), t.stride(), in.values, 1, beta, values, 1);
// FIX-ON: note
