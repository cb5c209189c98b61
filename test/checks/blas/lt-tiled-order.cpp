// In a tiled order, the leading dimension spans 32 columns.
// RUN: %{check}
#include <cublasLt.h>

void toTiles(cublasLtHandle_t lt, cublasLtMatrixTransformDesc_t how, const void *from, void *to,
             int m, int k) {
  cublasLtMatrixLayout_t plain, tiled;
  const cublasLtOrder_t order = CUBLASLT_ORDER_COL32;
  const int64_t tiledLd = 32LL * m;
  cublasLtMatrixLayoutCreate(&plain, CUDA_R_8I, m, k, m);
  // CHECK: :[[@LINE+1]]:55: warning: the ld of Cdesc is 'm', but C has 'tiledLd' rows; fails for m=1, tiledLd=32 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasLtMatrixLayoutCreate(&tiled, CUDA_R_8I, m, k, m);
  cublasLtMatrixLayoutSetAttribute(tiled, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
  const float one = 1, zero = 0;
  cublasLtMatrixTransform(lt, how, &one, from, plain, &zero, nullptr, nullptr, to, tiled, 0);
}

// FIXED: cublasLtMatrixLayoutCreate(&tiled, CUDA_R_8I, m, k, tiledLd);
// FIX-ON: note
