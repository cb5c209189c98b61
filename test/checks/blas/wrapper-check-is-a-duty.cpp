// The wrapper's assert holds only if two free sizes of its caller are equal.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cassert>

struct Dense { float *values; int rows, columns; };

static void multiply(cublasHandle_t h, Dense a, Dense b, Dense c, const float *s) {
  assert(a.columns == b.rows);
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, a.rows, b.columns, a.columns, s, a.values, a.rows, b.values, b.rows, s, c.values, a.rows);
}

void wrong(cublasHandle_t h, int batch, int in, int out, float *x, float *w, float *y, const float *s) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: this call meets the shape checks of 'multiply' only if two sizes happen to be equal; fails for in=1, out=2 {{.*}} [cuda-blas-shape]
  multiply(h, {x, batch, in}, {w, out, in}, {y, batch, out}, s);
}

void right(cublasHandle_t h, int batch, int in, int out, float *x, float *w, float *y, const float *s) {
  multiply(h, {x, batch, in}, {w, in, out}, {y, batch, out}, s);
}

// FIX-ON: words
