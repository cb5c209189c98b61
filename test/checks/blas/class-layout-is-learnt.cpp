// The accessor shows which field is the pitch. No name does.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

struct Sheet {
  float &at(int line, int place) const { return cells[size_t(line) * q + place]; }
  bool has(int line, int place) const { return line < a && place < b; }
  void clear() const {
    for (int line = 0; line < a; ++line)
      for (int place = 0; place < b; ++place)
        cells[size_t(line) * q + place] = 0;
  }
  float *cells;
  int a, b, q;
};

void widthForPitch(cublasHandle_t h, const Sheet &m, const float *x, float *y, const float *s) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'm.b', but the object that holds A has the pitch 'q'; fails for m.b=1, m.a=2, m.q=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemv(h, CUBLAS_OP_N, m.b, m.a, s, m.cells, m.b, x, 1, s, y, 1);
}

void pitchOfAnother(cublasHandle_t h, const Sheet &from, const Sheet &to, const float *s) {
  if (from.a != to.a || from.b != to.b)
    return;
  // CHECK: :[[@LINE+1]]:{{.*}} warning: lda is 'to.q', which belongs to B and not to A; fails for to.b=1, to.a=2, to.q=1, from.q=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgeam(h, CUBLAS_OP_N, CUBLAS_OP_N, to.b, to.a, s, from.cells, to.q, s, to.cells, to.q, to.cells, to.q);
}

// CHECK: :[[@LINE+1]]:{{.*}} warning: x is walked as one vector, but its object has the pitch 'q'; fails for m.a=2, m.b=2, m.q=3 {{.*}} [cuda-blas-leading-dimension]
void walkedFlat(cublasHandle_t h, const Sheet &m, const float *s) { cublasSscal_64(h, int64_t(m.a) * m.b, s, m.cells, 1); }

void right(cublasHandle_t h, const Sheet &m, const float *x, float *y, const float *s) {
  cublasSgemv(h, CUBLAS_OP_N, m.b, m.a, s, m.cells, m.q, x, 1, s, y, 1);
  if (m.q == m.b)
    cublasSscal_64(h, int64_t(m.a) * m.b, s, m.cells, 1);
}

// FIX-ON: note note words
