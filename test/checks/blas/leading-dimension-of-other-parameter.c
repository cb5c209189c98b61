// Each pointer has its leading dimension after it, and one call mixes them up.
// RUN: %{check}
#include <cblas.h>

void wrong(int m, int n, int k, const double *v, int ldv, double *c, int ldc, double *work) {
  // CHECK: :[[@LINE+2]]:71: warning: A is given 'ldv' as its leading dimension, but the function takes 'ldc' beside it; fails for n=2, m=1, ldv=1, ldc=2 {{.*}} [cuda-blas-leading-dimension]
  // CHECK: :[[@LINE+1]]:79: warning: B is given 'ldc' as its leading dimension, but the function takes 'ldv' beside it; fails for m=1, k=2, ldc=2, ldv=1 {{.*}} [cuda-blas-leading-dimension]
  cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, n, k, m, 1, c, ldv, v, ldc, 0, work, n);
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasTrans, m, n, k, -1, v, ldv, work, n, 1, c, ldc);
}

void shared(int m, int n, int k, const double *a, int parts, const double *b, int ld, double *c) {
  for (int i = 0; i < parts; ++i)
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, ld, b, ld, 1, c, ld);
}

void tested(int m, int n, int k, const double *a, int lda, const double *b, int ldb, double *c) {
  if (lda == ldb)
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, lda, b, lda, 0, c, m);
  else
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, lda, b, ldb, 0, c, m);
}

// FIXED: cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, n, k, m, 1, c, ldc, v, ldv, 0, work, n);
// FIX-ON: note note
