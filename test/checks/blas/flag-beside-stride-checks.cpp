// The constructor fills arrays of sizes and strides. With the other flag, only the checks of strides are left to the callers.
// RUN: %{check}
#include <cassert>
#include <cblas.h>

struct Plane {
  Plane(float *data, int rows, int columns) : data(data) {
    size[0] = rows, size[1] = columns;
    stride[0] = columns, stride[1] = 1;
  }
  float *data;
  int size[2], stride[2];
};

static void multiply(Plane a, Plane b, bool turn, Plane c) {
  assert(a.size[0] == c.size[0] && a.size[1] == b.size[turn] && b.size[!turn] == c.size[1]);
  assert(a.stride[1] == b.stride[1]);
  cblas_sgemm(CblasRowMajor, CblasNoTrans, turn ? CblasTrans : CblasNoTrans, c.size[0], c.size[1], a.size[1], 1, a.data,
              a.stride[0], b.data, b.stride[0], 0, c.data, c.stride[0]);
}

void distances(Plane queries, Plane centres, float *out) {
  assert(queries.size[1] == centres.size[1]);
  // CHECK: :[[@LINE+1]]:30: warning: this call meets the shape checks of 'multiply' only if two sizes happen to be equal; fails for centres.size[0]=2, queries.size[1]=1 {{.*}} [cuda-blas-shape]
  multiply(queries, centres, false, Plane(out, queries.size[0], centres.size[0]));
}

// FIXED: multiply(queries, centres, true, Plane(out, queries.size[0], centres.size[0]));
// FIX-ON: note
