// A head's size is the width over the heads, so the width covers it.
// RUN: %{check}
#include <cublas_v2.h>

void scores(cublasHandle_t blas, int width, int heads, const float *s, const float *k, const float *q, float *out) {
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, 64, 64, width / heads, s, k, width, q, width, s, out, 64);
}

// SITES: 1 proven, 0 undecided
