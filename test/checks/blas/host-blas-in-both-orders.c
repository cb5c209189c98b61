// CBLAS has either order, and Fortran's BLAS takes its numbers by address.
// RUN: %{check}
#include <cblas.h>

void sgemv_(const char *, const int *, const int *, const float *, const float *, const int *, const float *,
            const int *, const float *, float *, const int *);

void wrong(int m, int n, const float *a, const float *x, float *y, const float *s) {
  const int step = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'm', but A is stored row by row and has 'n' columns; fails for m=1, n=2 {{.*}} [cuda-blas-leading-dimension]
  cblas_sgemv(CblasRowMajor, CblasNoTrans, m, n, 1, a, m, x, 1, 0, y, 1);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the arguments fit row-major storage, but the routine is column-major; fails for m=2, n=1 {{.*}} [cuda-blas-leading-dimension]
  sgemv_("N", &m, &n, s, a, &n, x, &step, s, y, &step);
}

void right(int m, int n, const float *a, const float *x, float *y, const float *s) {
  const int step = 1;
  cblas_sgemv(CblasRowMajor, CblasNoTrans, m, n, 1, a, n, x, 1, 0, y, 1);
  cblas_sgemv(CblasColMajor, CblasTrans, m, n, 1, a, m, x, 1, 0, y, 1);
  sgemv_("T", &m, &n, s, a, &m, x, &step, s, y, &step);
}

// FIXED: cblas_sgemv(CblasRowMajor, CblasNoTrans, m, n, 1, a, n, x, 1, 0, y, 1);
// FIXED: sgemv_("T", &n, &m, s, a, &n, x, &step, s, y, &step);
// FIX-ON: note note
