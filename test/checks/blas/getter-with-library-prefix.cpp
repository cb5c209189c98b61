// A getter checks nothing, also where its name begins with its library's.

// RUN: %{check}

#include <cublas_v2.h>

struct Problem { int m, n, k; };
enum Mode { Plain, Fused };
Mode acme_get_mode(const Problem *problem);

void multiply(cublasHandle_t blas, const Problem *p, const float *a, const float *b, float *c) {
  if (acme_get_mode(p) != Plain)
    return;
  const float one = 1;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'p->m', but A is transposed and so has 'p->k' rows; fails for p->m=1, p->k=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, p->m, p->n, p->k, &one, a, p->m, b, p->k, &one, c, p->m);
}

// FIXED: cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, p->m, p->n, p->k, &one, a, p->k, b, p->k, &one, c, p->m);
// FIX-ON: note
