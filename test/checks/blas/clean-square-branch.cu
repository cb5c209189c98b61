// Correct: the leading dimensions look swapped, but each call is only reached when the two sizes
// are equal.
// RUN: %{check}
#include <cublas_v2.h>

void transposeAnyShape(const double *src, double *dst, int height, int width);

void transpose(cublasHandle_t h, const double *src, double *dst, const int &height, const int &width) {
  if (height == width) {
    const double one = 1, zero = 0;
    cublasDgeam(h, CUBLAS_OP_T, CUBLAS_OP_N, width, height, &one, src, width, &zero, src, width, dst, width);
  } else {
    transposeAnyShape(src, dst, height, width);
  }
}

bool squareOnly(cublasHandle_t h, int m, int n, const float *a, const float *x, float *y) {
  if (m != n)
    return false;
  const float one = 1, zero = 0;
  return cublasSgemv(h, CUBLAS_OP_N, m, n, &one, a, n, x, 1, &zero, y, 1) == CUBLAS_STATUS_SUCCESS;
}

// SITES: 2 proven, 0 undecided
