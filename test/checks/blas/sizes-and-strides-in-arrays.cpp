// A matrix class keeps its sizes and its strides in arrays of two.
// RUN: %{check}
#include <cblas.h>

class Grid {
public:
  float &at(int row, int column) { return cells_[row * steps_[0] + column]; }
  float *cells() const { return cells_; }
  int side(int axis) const { return sides_[axis]; }
  int step(int axis) const { return steps_[axis]; }

private:
  float *cells_;
  int sides_[2], steps_[2];
};

void wrong(const Grid &a, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:80: warning: lda is 'a.side(1)', but the object that holds A has the pitch 'steps_[0]'; fails for a.sides_[0]=2, a.sides_[1]=1, a.steps_[0]=2, a.side(1)=1 {{.*}} [cuda-blas-leading-dimension]
  cblas_sgemv(CblasRowMajor, CblasNoTrans, a.side(0), a.side(1), 1, a.cells(), a.side(1), x, 1, 0, y, 1);
}

void right(const Grid &a, const float *x, float *y) {
  cblas_sgemv(CblasRowMajor, CblasNoTrans, a.side(0), a.side(1), 1, a.cells(), a.step(0), x, 1, 0, y, 1);
}

void right_by_columns(const Grid &a, const float *x, float *y) {
  cblas_sgemv(CblasColMajor, CblasNoTrans, a.side(0), a.side(1), 1, a.cells(), a.step(1), x, 1, 0, y, 1);
}

// FIXED: cblas_sgemv(CblasRowMajor, CblasNoTrans, a.side(0), a.side(1), 1, a.cells(), a.step(0), x, 1, 0, y, 1);
// FIX-ON: note
