// A tensor has two strides, and the wrapper checks that the inner one is 1. A flag chooses the operands.
// RUN: %{check}
#include <cassert>
#include <cublas_v2.h>

struct Plane {
  float &at(int i, int j) const { return data[i * stride[0] + j * stride[1]]; }
  float *data;
  int size[2], stride[2];
};

void width_for_pitch(cublasHandle_t blas, const float *s, Plane a, Plane b, Plane c) {
  assert(a.size[0] == c.size[0] && a.size[1] == b.size[0] && b.size[1] == c.size[1]);
  assert(a.stride[1] == 1 && b.stride[1] == 1 && c.stride[1] == 1);
  // CHECK: :[[@LINE+1]]:136: warning: ldc is 'c.size[1]', but the object that holds C has the pitch 'stride[0]'; fails for c.size[1]=1, c.size[0]=2, c.stride[0]=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, c.size[1], c.size[0], a.size[1], s, b.data, b.stride[0], a.data, a.stride[0], s, c.data, c.size[1]);
}

void other_pitch(cublasHandle_t blas, const float *s, bool second, int m, int n, Plane a, Plane b, const float *x, float *y) {
  assert(a.stride[1] == 1 && b.stride[1] == 1);
  // CHECK: :[[@LINE+1]]:106: warning: ldb is 'second ? a.stride[0] : b.stride[0]', which belongs to A and not to B; fails for n=2, a.stride[0]=1, b.stride[0]=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, n, s, a.data, a.stride[0], second ? b.data : a.data, second ? a.stride[0] : b.stride[0], s, y, m);
}

void right(cublasHandle_t blas, const float *s, bool second, int m, int n, Plane a, Plane b, const float *x, float *y) {
  assert(a.stride[1] == 1 && b.stride[1] == 1);
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, n, s, a.data, a.stride[0], second ? b.data : a.data, second ? b.stride[0] : a.stride[0], s, y, m);
}

// FIX-ON: note words
