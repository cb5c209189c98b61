// Two leading dimensions are exchanged. One is refused, and the other would read too far.
// RUN: %{check}
#include <cblas.h>

void gates(int hidden, int batch, const float *weights, const float *state, float *out) {
  // CHECK: :[[@LINE+1]]:97: warning: lda and ldb are in each other's places; fails for hidden=1 {{.*}} [cuda-blas-leading-dimension]
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 4 * hidden, batch, hidden, 1, weights, hidden, state, 4 * hidden, 0, out, 4 * hidden);
}

// FIXED: cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 4 * hidden, batch, hidden, 1, weights, 4 * hidden, state, hidden, 0, out, 4 * hidden);
// FIX-ON: note
