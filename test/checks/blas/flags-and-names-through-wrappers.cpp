// A letter goes through toupper, a size is a multiple, and two blocks use one name.
// RUN: %{check}
#include <cblas.h>
#include <ctype.h>

static void apply(char flag, int m, int k, const float *a, int lda, const float *x, float *y) {
  cblas_sgemm(CblasColMajor, toupper(flag) == 'N' ? CblasNoTrans : CblasTrans, CblasNoTrans, m, 1, k, 1, a, lda, x, k, 0, y, m);
}
void letters(int m, int k, const float *a, const float *x, float *y) {
  apply('n', m, k, a, m, x, y);
  // CHECK: :[[@LINE+1]]:9: warning: the leading dimensions fit the opposite of transa; fails for m=1, k=2 {{.*}} [cuda-blas-leading-dimension]
  apply('t', m, k, a, m, x, y);
}

void gates(int batch, int in, int hidden, const float *w, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:102: warning: ldb is 'hidden', but B has 'in' rows; fails for in=2, hidden=1 {{.*}} [cuda-blas-leading-dimension]
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 4 * hidden, batch, in, 1, w, 4 * hidden, x, hidden, 0, y, 4 * hidden);
}

struct Block {
  int width, embedding;
  void run(int batch, const float *w, float *x, float *y) {
    {
      const int in = embedding;
      cblas_sscal(in, 2, x, 1);
    }
    const int in = width, out = embedding;
    // CHECK: :[[@LINE+1]]:82: warning: lda is 'in', but A has 'out' rows; fails for embedding=2, in=1, out=2 {{.*}} [cuda-blas-leading-dimension]
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, out, batch, in, 1, w, in, x, in, 0, y, out);
  }
};

// FIX-ON: words note note
