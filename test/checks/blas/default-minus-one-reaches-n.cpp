// The "all columns" default of -1 is never resolved and arrives at dgmm as a size.
// RUN: %{check}
#include <cublas_v2.h>
struct Panel { float *data; int rows, cols; };

namespace bad {
static void scale_rows(cublasHandle_t h, Panel p, const float *d, int upto = -1) {
  const int n = upto;
  // CHECK: :[[@LINE+1]]:44: warning: n is 'n', which is negative here; fails for n=-1 (kb: {{.*}}) [cuda-blas-shape]
  cublasSdgmm(h, CUBLAS_SIDE_LEFT, p.rows, n, p.data, p.rows, d, 1, p.data, p.rows);
}
void equilibrate(cublasHandle_t h, Panel p, const float *d) { scale_rows(h, p, d); }
}  // namespace bad

namespace good {
static void scale_rows(cublasHandle_t h, Panel p, const float *d, int upto = -1) {
  const int n = upto < 0 ? p.cols : upto;
  cublasSdgmm(h, CUBLAS_SIDE_LEFT, p.rows, n, p.data, p.rows, d, 1, p.data, p.rows);
}
void equilibrate(cublasHandle_t h, Panel p, const float *d) { scale_rows(h, p, d); }
}  // namespace good

// FIXED: #include <stdexcept>
// FIXED: if (n < 0) throw std::invalid_argument(
// FIX-ON: note
