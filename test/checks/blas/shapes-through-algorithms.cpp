// A shape keeps its sizes through the standard library's copies. Each buffer is one column short of them.
// RUN: %{check}
#include <algorithm>
#include <cblas.h>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

struct Shape {
  Shape(std::initializer_list<int> all) { std::copy(all.begin(), all.end(), sizes); }
  Shape(int rows, int columns, int) { std::fill_n(sizes, 4, columns), sizes[0] = rows; }
  int sizes[4];
};

static size_t total(const std::vector<int> &shape) {
  return std::accumulate(shape.begin(), shape.end(), size_t(1), std::multiplies<size_t>());
}

void copied(int m, int n, const float *x) {
  const Shape first{m, n - 1};
  int sizes[2];
  memcpy(sizes, first.sizes, sizeof sizes);
  std::vector<float> a(total(std::vector<int>(sizes, sizes + 2)));
  // CHECK: :[[@LINE+1]]:50: warning: the call reaches 4 bytes into A, whose allocation has 0; fails for m=1, n=1 {{.*}} [cuda-blas-buffer-extent]
  cblas_sger(CblasColMajor, m, n, 1, x, 1, x, 1, a.data(), m);
}

void edited(int m, int n, const float *x) {
  std::vector<int> shape, other;
  other.assign({m, n - 1, 7});
  other.pop_back();
  shape.swap(other);
  std::vector<float> a(size_t(std::exchange(shape[0], 0)) * *(shape.end() - 1));
  // CHECK: :[[@LINE+1]]:50: warning: the call reaches 4 bytes into A, whose allocation has 0; fails for m=1, n=1 {{.*}} [cuda-blas-buffer-extent]
  cblas_sger(CblasColMajor, m, n, 1, x, 1, x, 1, a.data(), m);
}

void emplaced(int m, int n, const float *x) {
  std::vector<Shape> all;
  all.emplace_back(m, n - 1, 0);
  std::vector<float> a(size_t(all[0].sizes[0]) * all[0].sizes[3]);
  // CHECK: :[[@LINE+1]]:50: warning: the call reaches 4 bytes into A, whose allocation has 0; fails for m=1, n=1 {{.*}} [cuda-blas-buffer-extent]
  cblas_sger(CblasColMajor, m, n, 1, x, 1, x, 1, a.data(), m);
}

// This one is right, and what an unknown algorithm leaves in a list is unknown.
void reversed(int m, int n, const float *x) {
  std::vector<int> shape{m - 1, m};
  std::reverse(shape.begin(), shape.end());
  std::vector<float> a(size_t(shape[0]) * n);
  cblas_sger(CblasColMajor, m, n, 1, x, 1, x, 1, a.data(), m);
}

// FIX-ON: words note note
