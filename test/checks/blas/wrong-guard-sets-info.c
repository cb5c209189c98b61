// The fix extends the function's own test, which knows how to refuse.
// RUN: %{check}
#include <cblas.h>

int apply(int m, int n, const double *a, int lda, const double *x, double *y, int *info) {
  *info = 0;
  if (lda < n)
    *info = -4;
  if (*info != 0)
    return *info;
  // CHECK: :[[@LINE+1]]:56: warning: lda is tested, but not against the 'm' rows of A; fails for m=2, n=1, lda=1 {{.*}} [cuda-blas-leading-dimension]
  cblas_dgemv(CblasColMajor, CblasNoTrans, m, n, 1, a, lda, x, 1, 0, y, 1);
  return 0;
}

// FIXED: if (lda < n || lda < m)
// FIX-ON: note
