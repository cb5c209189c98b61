// A right-sided trsm needs a full n x n triangle but the buffer is one row short, so the solve uses
// misplaced entries and reads past the end.
// RUN: %{check}
#include <cublas_v2.h>
#include <thrust/device_vector.h>

void fill(double *factor, double *rhs);

namespace bad {
void solve(cublasHandle_t h) {
  const int m = 6, n = 6;
  thrust::device_vector<double> factor(5 * 6);
  thrust::device_vector<double> rhs(m * n);
  fill(thrust::raw_pointer_cast(factor.data()), thrust::raw_pointer_cast(rhs.data()));
  const double one = 1;
  cublasDtrsm(h, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, CUBLAS_DIAG_NON_UNIT, m, n, &one,
              // CHECK: :[[@LINE+1]]:15: warning: the call reaches 288 bytes into A, whose allocation has 240; fails for m=6, n=6, lda=6 (kb: {{.*}}) [cuda-blas-buffer-extent]
              thrust::raw_pointer_cast(factor.data()), m,
              thrust::raw_pointer_cast(rhs.data()), m);
}
} // namespace bad

namespace good {
void solve(cublasHandle_t h) {
  const int m = 6, n = 6;
  thrust::device_vector<double> factor(6 * 6);
  thrust::device_vector<double> rhs(m * n);
  fill(thrust::raw_pointer_cast(factor.data()), thrust::raw_pointer_cast(rhs.data()));
  const double one = 1;
  cublasDtrsm(h, CUBLAS_SIDE_RIGHT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_T, CUBLAS_DIAG_NON_UNIT, m, n, &one,
              thrust::raw_pointer_cast(factor.data()), n,
              thrust::raw_pointer_cast(rhs.data()), m);
}
} // namespace good

// FIXED: thrust::device_vector<double> factor(m * 6);
// FIX-ON: note
