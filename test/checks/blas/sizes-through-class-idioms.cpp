// Sizes survive a guarded assignment, an inherited constructor, a default argument and a longer list. Each buffer is a column short.
// RUN: %{check}
#include <cblas.h>
#include <memory>
#include <vector>

struct Extent {
  explicit Extent(int columns = 0, int depth = 1) : columns(columns), depth(depth) {}
  Extent &operator=(const Extent &other) {
    if (this != &other)
      columns = other.columns;
    return *this;
  }
  virtual int allocated() const { return columns; }
  int columns, depth;
};
struct Padded : Extent {
  using Extent::Extent;
  int allocated() const override { return columns + 1; }
};

void assigned(size_t m, int n, const float *x) {
  Extent shape;
  shape = Padded(n - 1);
  std::vector<float> a(m * shape.columns);
  // CHECK: :[[@LINE+1]]:50: warning: the call reaches 4 bytes into A, whose allocation has 0; fails for m=1, n=1 {{.*}} [cuda-blas-buffer-extent]
  cblas_sger(CblasColMajor, m, n, 1, x, 1, x, 1, a.data(), m);
}

void shared(size_t m, int n, const float *x) {
  std::vector<int> shape{std::make_shared<Extent>(n - 1)->columns};
  shape.resize(2);
  std::vector<float> a(m * shape[0]);
  // CHECK: :[[@LINE+1]]:50: warning: the call reaches 4 bytes into A, whose allocation has 0; fails for m=1, n=1 {{.*}} [cuda-blas-buffer-extent]
  cblas_sger(CblasColMajor, m, n, 1, x, 1, x, 1, a.data(), m);
}

// This one is right, since the getter is overridden.
void overridden(size_t m, int n, const float *x) {
  const Padded padded(n - 1);
  const Extent &shape = padded;
  std::vector<float> a(m * shape.allocated());
  cblas_sger(CblasColMajor, m, n, 1, x, 1, x, 1, a.data(), m);
}

// FIXED: std::vector<float> a(m * n);
// FIXED: std::vector<int> shape{n};
// FIX-ON: note note
