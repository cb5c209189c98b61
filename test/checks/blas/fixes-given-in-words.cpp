// An edit that only made these calls legal would make them compute something else.
// RUN: rm -rf %t && mkdir %t && cp %s %t/calls.cpp && cd %t
// RUN: %{exits} 1 %cuda-tidy --fix-notes calls.cpp | FileCheck %s
// RUN: cmp %s calls.cpp
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda_runtime.h>

void linear(cublasLtHandle_t lt, cublasLtMatmulDesc_t op, const float *x, const float *w, float *y,
            int tokens, int in, int out, const float *scale) {
  cublasLtMatrixLayout_t lx, lw, ly;
  cublasLtMatrixLayoutCreate(&lx, CUDA_R_32F, tokens, in, in);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: note: pass the row order that the other matrices have as the order of Bdesc
  cublasLtMatrixLayoutCreate(&lw, CUDA_R_32F, in, out, out);
  cublasLtMatrixLayoutCreate(&ly, CUDA_R_32F, tokens, out, out);
  const cublasLtOrder_t rows = CUBLASLT_ORDER_ROW;
  cublasLtMatrixLayoutSetAttribute(lx, CUBLASLT_MATRIX_LAYOUT_ORDER, &rows, sizeof rows);
  cublasLtMatrixLayoutSetAttribute(ly, CUBLASLT_MATRIX_LAYOUT_ORDER, &rows, sizeof rows);
  cublasLtMatmul(lt, op, scale, x, lx, w, lw, scale, y, ly, y, ly, nullptr, nullptr, 0, nullptr);
}

struct Output { int ld; long long stride; };

void multiply(cublasHandle_t blas, int m, int n, int count, const Output &to, const float *a, float *c) {
  cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, m, a, a, m, 0, a, m, 0, a, c, to.ld,
                            // CHECK: :[[@LINE+1]]:{{[0-9]+}}: note: make strideC fit the other arguments, where the caller stores them
                            to.stride, count);
}

void heads(cublasHandle_t blas, int width, int tokens, int count, const float *a, float *c) {
  multiply(blas, width, tokens, count, {width, width}, a, c);
}

void oneSizeForTwo(cublasHandle_t blas, int m, int n, int k, const float *b) {
  const size_t bytes = size_t(m) * k * sizeof(float);
  float *a, *c;
  cudaMalloc(&a, bytes);
  cudaMalloc(&c, bytes);
  // CHECK: warning: {{.*}} [cuda-blas-buffer-extent]
  cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, b, a, m, b, k, b, c, m);
}
