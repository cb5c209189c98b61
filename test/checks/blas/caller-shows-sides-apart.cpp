// The sizes come from outside, but the caller's own checks, or a matrix that it makes, tell them apart.
// RUN: %{check}
#include <cassert>
#include <cblas.h>
#include <vector>

struct Matrix {
  Matrix(int rows, int columns) : cells(size_t(rows) * columns), rows(rows), columns(columns) {}
  std::vector<float> cells;
  int rows, columns;
};

static int multiply(const Matrix &a, const Matrix &b, Matrix &c) {
  if (a.rows == c.rows && a.columns == b.rows && b.columns == c.columns) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, c.rows, c.columns, a.columns, 1, a.cells.data(), a.columns,
                b.cells.data(), b.columns, 0, c.cells.data(), c.columns);
    return 0;
  } else {
    return -1;
  }
}

void checks_for_transposed(const Matrix &x, const Matrix &w, Matrix &y) {
  assert(x.columns == w.columns && y.columns == w.rows && y.rows == x.rows);
  // CHECK: :[[@LINE+1]]:3: warning: this call meets the shape checks of 'multiply' only if two sizes happen to be equal; fails for y.columns=2, x.columns=1 {{.*}} [cuda-blas-shape]
  multiply(x, w, y);
}

Matrix makes_transposed(const Matrix &a, const Matrix &b) {
  Matrix c(b.columns, a.rows);
  // CHECK: :[[@LINE+1]]:3: warning: this call meets the shape checks of 'multiply' only if two sizes happen to be equal; fails for a.rows=2, b.columns=1 {{.*}} [cuda-blas-shape]
  multiply(a, b, c);
  return c;
}

Matrix right(const Matrix &a, const Matrix &b) {
  Matrix c(a.rows, b.columns);
  multiply(a, b, c);
  return c;
}

Matrix turned_by_square(const Matrix &points, const Matrix &rotation) {
  Matrix turned(points.rows, points.columns);
  multiply(points, rotation, turned);
  return turned;
}

// FIX-ON: words words
