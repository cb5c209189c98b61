// "flag ? m : k" only reads the two, so the sizes are still the caller's, and no fix grows its buffer.
// RUN: %{check}
#include <cblas.h>
#include <vector>

static void product(CBLAS_TRANSPOSE flag, int m, int n, int k, const float *a, const float *b, float *c) {
  const int lda = flag == CblasNoTrans ? k : m;
  cblas_sgemm(CblasRowMajor, flag, CblasNoTrans, m, n, k, 1, a, lda, b, n, 0, c, n);
}

void gradient(int batch, int in, int out, const float *d, const float *x) {
  std::vector<float> sums(size_t(out) * in);
  // CHECK: :[[@LINE+1]]:45: warning: the call reaches 8 bytes into C, whose allocation has 4; fails for batch=2, in=1, out=1 {{.*}} [cuda-blas-buffer-extent]
  product(CblasTrans, batch, in, out, d, x, sums.data());
}

// FIX-ON: words
