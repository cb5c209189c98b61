// The constructor makes a dense image, but a method takes a block of its columns.
// RUN: %{check}
#include <cblas.h>
#include <stddef.h>

struct Image {
  Image(int r, int c) : pixels(new float[size_t(r) * c]), step(c * sizeof(float)), rows(r), columns(c) {}
  Image between(int first, int last) const {
    Image part = *this;
    part.pixels += first;
    part.columns = last - first;
    return part;
  }
  float *row(int r) const { return reinterpret_cast<float *>(reinterpret_cast<char *>(pixels) + step * r); }
  float *pixels;
  size_t step;
  int rows, columns;
};

void wrong(const Image &a, const float *x, float *y) {
  // CHECK: :[[@LINE+1]]:76: warning: lda is 'a.columns', but the object that holds A has the pitch 'step'; fails for a.rows=2, a.columns=1, a.step=5 {{.*}} [cuda-blas-leading-dimension]
  cblas_sgemv(CblasRowMajor, CblasNoTrans, a.rows, a.columns, 1, a.pixels, a.columns, x, 1, 0, y, 1);
}

// FIXED: cblas_sgemv(CblasRowMajor, CblasNoTrans, a.rows, a.columns, 1, a.pixels, a.step / sizeof(float), x, 1, 0, y, 1);
// FIX-ON: note
