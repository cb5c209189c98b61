// The band's height counts the sub- and superdiagonals but forgets the main diagonal.
// RUN: %{check}
#include <cublas_v2.h>
typedef struct { int order, below, above; double *coef; } band_t;

// namespace bad
int band_apply_bad(cublasHandle_t h, const band_t *b, const double *x, double *y) {
  double one = 1, zero = 0;
  int height = b->below + b->above;
  // CHECK: :[[@LINE+1]]:93: warning: lda is 'height', but A has 'b->below + b->above + 1' rows; fails for b->below=1, b->above=1, height=2 (kb: {{.*}}) [cuda-blas-leading-dimension]
  return cublasDgbmv(h, CUBLAS_OP_N, b->order, b->order, b->below, b->above, &one, b->coef, height, x, 1, &zero, y, 1);
}

// namespace good
int band_apply_good(cublasHandle_t h, const band_t *b, const double *x, double *y) {
  double one = 1, zero = 0;
  int height = b->below + b->above + 1;
  return cublasDgbmv(h, CUBLAS_OP_N, b->order, b->order, b->below, b->above, &one, b->coef, height, x, 1, &zero, y, 1);
}

// FIXED: int height = b->below + b->above + 1;
// FIX-ON: note
