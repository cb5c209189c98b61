// Two buffers, or another call, outweigh a flag. No fix grows a buffer to suit it.
// RUN: %{check}
#include <cblas.h>
#include <vector>

void column_sums(int m, int n, const float *a) {
  std::vector<float> ones(m), sums(n);
  // CHECK: :[[@LINE+1]]:30: warning: the buffers fit the opposite of trans; fails for n=2, m=1 {{.*}} [cuda-blas-buffer-extent]
  cblas_sgemv(CblasRowMajor, CblasNoTrans, m, n, 1, a, n, ones.data(), 1, 0, sums.data(), 1);
}

void reflect(int m, int n, int block, const double *v, double *c) {
  const int step = (n + 31) / 32 * 32;
  std::vector<double> work(size_t(step) * block);
  cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, n, block, m, 1, c, m, v, m, 0, work.data(), step);
  // CHECK: :[[@LINE+1]]:44: warning: the buffers fit the opposite of transb; fails for block=1, n=2 {{.*}} [cuda-blas-buffer-extent]
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, block, -1, v, m, work.data(), step, 1, c, m);
}

struct layer {
  int batch, in, out;
  float *weights;
};
void backward(layer l, const float *d, float *dx) {
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, l.batch, l.in, l.out, 1, d, l.out, l.weights, l.in, 0, dx, l.in);
}
void forward(layer l, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:44: warning: the leading dimensions fit the opposite of transb; fails for l.in=1, l.out=2 {{.*}} [cuda-blas-leading-dimension]
  cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, l.batch, l.out, l.in, 1, x, l.in, l.weights, l.in, 0, y, l.out);
}

// FIXED: cblas_sgemv(CblasRowMajor, CblasTrans, m, n, 1, a, n, ones.data(), 1, 0, sums.data(), 1);
// FIXED: cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, m, n, block, -1, v, m, work.data(), step, 1, c, m);
// FIXED: cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, l.batch, l.out, l.in, 1, x, l.in, l.weights, l.in, 0, y, l.out);
// FIX-ON: note note note
