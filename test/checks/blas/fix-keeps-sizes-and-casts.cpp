// A buffer is too small. No fix makes the problem smaller, or drops a cast.
// RUN: %{check}
#include <cassert>
#include <cusolverDn.h>
#include <vector>

void decompose(cusolverDnHandle_t solver, float *a, int rows, int columns, float *work, int length, int *info) {
  assert(rows >= columns && columns > 0);
  std::vector<float> u((size_t)columns * columns), vt((size_t)columns * columns), s(columns);
  // CHECK: :[[@LINE+1]]:72: warning: the call reaches 8 bytes into U, whose allocation has 4; fails for rows=2, columns=1 {{.*}} [cuda-blas-buffer-extent]
  cusolverDnSgesvd(solver, 'S', 'S', rows, columns, a, rows, s.data(), u.data(), rows, vt.data(), columns, work, length, nullptr, info);
}

void multiply(cublasHandle_t blas, const float *s, const float *a, const float *b, int rows, int columns, int k) {
  assert(rows >= columns && columns > 0);
  std::vector<float> c((size_t)columns * columns);
  // CHECK: :[[@LINE+1]]:86: warning: the call reaches 8 bytes into C, whose allocation has 4; fails for rows=2, columns=1 {{.*}} [cuda-blas-buffer-extent]
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, rows, columns, k, s, a, rows, b, k, s, c.data(), rows);
}

// FIX-ON: words note
