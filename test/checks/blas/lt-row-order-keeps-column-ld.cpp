// The activation layout is switched to row order but keeps its row count as ld.
// RUN: %{check}
#include <cublasLt.h>

namespace bad {
void linear(cublasLtHandle_t lt, cublasLtMatmulDesc_t op, const float *x, const float *w, float *y, int tokens, int in, int out) {
  cublasLtMatrixLayout_t lx, lw, ly;
  // CHECK: :[[@LINE+1]]:59: warning: the ld of Adesc is 'tokens', but A is stored row by row and has 'in' columns; fails for tokens=1, in=2 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasLtMatrixLayoutCreate(&lx, CUDA_R_32F, tokens, in, tokens);
  cublasLtMatrixLayoutCreate(&lw, CUDA_R_32F, in, out, out);
  cublasLtMatrixLayoutCreate(&ly, CUDA_R_32F, tokens, out, out);
  auto row_major = [](cublasLtMatrixLayout_t l) {
    const cublasLtOrder_t order = CUBLASLT_ORDER_ROW;
    cublasLtMatrixLayoutSetAttribute(l, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
  };
  row_major(lx);
  row_major(lw);
  row_major(ly);
  const float one = 1, zero = 0;
  cublasLtMatmul(lt, op, &one, x, lx, w, lw, &zero, y, ly, y, ly, nullptr, nullptr, 0, nullptr);
}
}  // namespace bad

namespace good {
void linear(cublasLtHandle_t lt, cublasLtMatmulDesc_t op, const float *x, const float *w, float *y, int tokens, int in, int out) {
  cublasLtMatrixLayout_t lx, lw, ly;
  cublasLtMatrixLayoutCreate(&lx, CUDA_R_32F, tokens, in, in);
  cublasLtMatrixLayoutCreate(&lw, CUDA_R_32F, in, out, out);
  cublasLtMatrixLayoutCreate(&ly, CUDA_R_32F, tokens, out, out);
  auto row_major = [](cublasLtMatrixLayout_t l) {
    const cublasLtOrder_t order = CUBLASLT_ORDER_ROW;
    cublasLtMatrixLayoutSetAttribute(l, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
  };
  row_major(lx);
  row_major(lw);
  row_major(ly);
  const float one = 1, zero = 0;
  cublasLtMatmul(lt, op, &one, x, lx, w, lw, &zero, y, ly, y, ly, nullptr, nullptr, 0, nullptr);
}
}  // namespace good

// FIXED: cublasLtMatrixLayoutCreate(&lx, CUDA_R_32F, tokens, in, in);
// FIX-ON: note
