// A geam transpose reuses the source as the ignored B operand without transposing it, so ldb is
// below m and tall inputs are rejected even though beta is zero.
// RUN: %{check}
#include <cublas_v2.h>

namespace bad {
// src is row-major height x width; dst becomes row-major width x height.
void transpose(cublasHandle_t h, const double *src, double *dst, int height, int width) {
  const double one = 1, zero = 0;
  // CHECK: :[[@LINE+1]]:89: warning: ldb is 'width', but B has 'height' rows; fails for height=2, width=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasDgeam(h, CUBLAS_OP_T, CUBLAS_OP_N, height, width, &one, src, width, &zero, src, width, dst, height);
}
} // namespace bad

namespace good {
// src is row-major height x width; dst becomes row-major width x height.
void transpose(cublasHandle_t h, const double *src, double *dst, int height, int width) {
  const double one = 1, zero = 0;
  cublasDgeam(h, CUBLAS_OP_T, CUBLAS_OP_T, height, width, &one, src, width, &zero, src, width, dst, height);
}
} // namespace good

// FIXED: cublasDgeam(h, CUBLAS_OP_T, CUBLAS_OP_N, height, width, &one, src, width, &zero, src, height, dst, height);
// FIX-ON: note
