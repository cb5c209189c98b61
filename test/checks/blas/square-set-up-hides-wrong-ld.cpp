// The object is built with equal sizes, for which passing m in place of k does no harm yet.
// RUN: %{check}
#include <cublas_v2.h>

struct Problem {
  Problem(int m, int n, int k) : m(m), n(n), k(k) {}
  int m, n, k;
};

static void transposed(cublasHandle_t h, int m, int n, int k, float *a, int lda) {
  cublasSgemm(h, CUBLAS_OP_T, CUBLAS_OP_N, m, n, k, a, a, lda, a, k, a, a, m);
}

namespace bad {
void run(cublasHandle_t h, float *a) {
  const Problem p(64, 64, 64);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'p.m', but A is transposed and so has 'p.k' rows; fails for m=1, k=2 {{.*}} [cuda-blas-leading-dimension]
  transposed(h, p.m, p.n, p.k, a, p.m);
  // FIXED: transposed(h, p.m, p.n, p.k, a, p.k);
}
} // namespace bad

namespace good {
void run(cublasHandle_t h, float *a) {
  const Problem p(64, 64, 64);
  transposed(h, p.m, p.n, p.k, a, p.k);
  transposed(h, p.m, p.n, p.k, a, 64);
}
void squareOnPurpose(cublasHandle_t h, float *a) {
  const int side = 64;
  const Problem p(side, side, side);
  transposed(h, p.m, p.n, p.k, a, p.m);
}
} // namespace good
// FIX-ON: note
