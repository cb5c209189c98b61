// One buffer is too small, or else the call is wrong. A fix in words leaves that to the author.
// RUN: %{check}
#include <cblas.h>
#include <vector>

void one_vector(int m, int n, const float *a, float *y) {
  std::vector<float> ones(m);
  // CHECK: :[[@LINE+1]]:59: warning: the call reaches 8 bytes into x, whose allocation has 4; fails for n=2, m=1 {{.*}} [cuda-blas-buffer-extent]
  cblas_sgemv(CblasRowMajor, CblasNoTrans, m, n, 1, a, n, ones.data(), 1, 0, y, 1);
}

static void product(int m, int n, int k, const float *a, const float *b, float *c) {
  cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, m, n, k, 1, a, m, b, n, 0, c, n);
}
void through_wrapper(int batch, int in, int out, const float *d, const float *x) {
  std::vector<float> gradient(size_t(out) * in);
  // CHECK: :[[@LINE+1]]:33: warning: the call reaches 8 bytes into C, whose allocation has 4; fails for batch=2, in=1, out=1 {{.*}} [cuda-blas-buffer-extent]
  product(batch, in, out, d, x, gradient.data());
}

// FIX-ON: words words
