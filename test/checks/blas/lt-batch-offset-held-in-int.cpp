// The batch offset attribute is an int64_t but is supplied from a 4-byte int, so the layout does
// not get the intended stride and the matmul fails.
// RUN: %{check}
#include <cublasLt.h>
#include <cstdint>

constexpr int kRows = 96, kDepth = 160;

namespace bad {
cublasLtMatrixLayout_t batchedOperand() {
  cublasLtMatrixLayout_t layout;
  cublasLtMatrixLayoutCreate(&layout, CUDA_R_8F_E4M3, kDepth, kRows, kDepth);
  int copies = 3;
  int gap = kRows * kDepth;
  cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &copies, sizeof(copies));
  // CHECK: :[[@LINE+1]]:89: warning: CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET takes 8 bytes, but is given 4; fails for any value (kb: {{.*}}) [cuda-blas-batch-stride]
  cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &gap, sizeof(gap));
  return layout;
}
} // namespace bad

namespace good {
cublasLtMatrixLayout_t batchedOperand() {
  cublasLtMatrixLayout_t layout;
  cublasLtMatrixLayoutCreate(&layout, CUDA_R_8F_E4M3, kDepth, kRows, kDepth);
  int copies = 3;
  int64_t gap = kRows * kDepth;
  cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &copies, sizeof(copies));
  cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &gap, sizeof(gap));
  return layout;
}
} // namespace good

// FIXED: int64_t gap = kRows * kDepth;
// FIX-ON: note
