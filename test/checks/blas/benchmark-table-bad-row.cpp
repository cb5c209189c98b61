// One row of the benchmark table has an lda smaller than its m.
// RUN: %{check}
#include <cublas_v2.h>
struct Shape { int m, n, k, lda, ldb, ldc; };

namespace bad {
constexpr Shape kShapes[] = {
    {512, 64, 256, 512, 256, 512},
    {1760, 16, 880, 880, 880, 1760},
    {35, 700, 2048, 40, 2048, 40},
};
void sweep(cublasHandle_t h, const float *a, const float *b, float *c) {
  const float one = 1, zero = 0;
  for (const auto &[m, n, k, lda, ldb, ldc] : kShapes)
    for (int rep = 0; rep < 10; ++rep)
      // CHECK: :[[@LINE+1]]:66: warning: lda is 'lda', but A has 'm' rows; fails for m=1760, k=880, lda=880 (kb: {{.*}}) [cuda-blas-leading-dimension]
      cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, lda, b, ldb, &zero, c, ldc);
}
}  // namespace bad

namespace good {
constexpr Shape kShapes[] = {
    {512, 64, 256, 512, 256, 512},
    {1760, 16, 880, 1760, 880, 1760},
    {35, 700, 2048, 40, 2048, 40},
};
void sweep(cublasHandle_t h, const float *a, const float *b, float *c) {
  const float one = 1, zero = 0;
  for (const auto &[m, n, k, lda, ldb, ldc] : kShapes)
    for (int rep = 0; rep < 10; ++rep)
      cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, lda, b, ldb, &zero, c, ldc);
}
}  // namespace good

// FIXED: {1760, 16, 880, 1760, 880, 1760},
// FIX-ON: note
