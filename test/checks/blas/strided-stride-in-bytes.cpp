// A batch stride is given in bytes where elements are meant, so every batch after the first is read
// from the wrong place.
// RUN: %{check}
#include <cublas_v2.h>

namespace bad {
void products(cublasHandle_t blas, const double* a, const double* b, double* c, int m, int n, int k, int count) {
  const long long a_bytes = sizeof(double) * m * k;
  const double one = 1, zero = 0;
  cublasDgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                            // CHECK: :[[@LINE+1]]:35: warning: strideA is 'a_bytes', a number of bytes, but it counts elements; fails for m=1, k=1, count=2, a_bytes=8 (kb: {{.*}}) [cuda-blas-batch-stride]
                            a, m, a_bytes,
                            b, k, 1LL * k * n, &zero, c, m, 1LL * m * n, count);
}
}  // namespace bad

namespace good {
void products(cublasHandle_t blas, const double* a, const double* b, double* c, int m, int n, int k, int count) {
  const long long a_bytes = sizeof(double) * m * k;
  const double one = 1, zero = 0;
  cublasDgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                            a, m, a_bytes / sizeof(double),
                            b, k, 1LL * k * n, &zero, c, m, 1LL * m * n, count);
}
}  // namespace good

// FIXED: a, m, a_bytes / sizeof(double),
// FIX-ON: note
