// The matrix keeps its data in a class that only manages memory.
// RUN: %{check}
#include <cblas.h>
#include <stdlib.h>

class Storage {
public:
  explicit Storage(size_t count) : first_(static_cast<float *>(calloc(count, sizeof(float)))), count_(count) {}
  float *get() const { return first_; }

private:
  float *first_;
  size_t count_;
};

struct Matrix {
  Matrix(int rows, int columns) : rows(rows), columns(columns), step((rows + 31) / 32 * 32), storage(size_t(step) * columns) {}
  float &at(int i, int j) const { return storage.get()[size_t(j) * step + i]; }
  int rows, columns, step;
  Storage storage;
};

void wrong(const Matrix &a, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:83: warning: lda is 'a.rows', but the object that holds A has the pitch 'step'; fails for a.rows=1, a.columns=2, a.step=2 {{.*}} [cuda-blas-leading-dimension]
  cblas_sgemv(CblasColMajor, CblasNoTrans, a.rows, a.columns, 1, a.storage.get(), a.rows, x, 1, 0, y, 1);
}

void right(const Matrix &a, const float *x, float *y) {
  cblas_sgemv(CblasColMajor, CblasNoTrans, a.rows, a.columns, 1, a.storage.get(), a.step, x, 1, 0, y, 1);
}

// FIX-ON: words
