// Correct: a leading dimension is spelled with another size of the call, which a preceding
// assertion or project macro proves equal.
// RUN: %{check}
#include <cublas_v2.h>
#include <cassert>

[[noreturn]] void die(const char *what);
#define ENSURE(cond) do { if (!(cond)) die(#cond); } while (0)

// Packed column-major.
struct Tensor {
  float *data;
  int extent[2];
};

void innerProducts(cublasHandle_t h, const Tensor &x, const Tensor &y, Tensor &out) {
  ENSURE(x.extent[0] == y.extent[0]);
  ENSURE(out.extent[0] == x.extent[1] && out.extent[1] == y.extent[1]);
  const float one = 1, zero = 0;
  cublasSgemm(h, CUBLAS_OP_T, CUBLAS_OP_N, x.extent[1], y.extent[1], y.extent[0], &one, x.data, x.extent[0],
              y.data, x.extent[0], &zero, out.data, out.extent[0]);
}

void applySquare(cublasHandle_t h, int m, int n, int k, const float *a, const float *b, float *c) {
  assert(m == k);
  const float one = 1, zero = 0;
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, k, b, m, &zero, c, k);
}

// SITES: 2 proven, 0 undecided
