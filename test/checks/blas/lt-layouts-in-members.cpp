// The constructor makes the layouts, and another method multiplies.
// RUN: %{check}
#include <cublasLt.h>

class WrongPlan {
public:
  WrongPlan(int m, int n, int k) {
    cublasLtMatmulDescCreate(&product_, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    // CHECK: :[[@LINE+1]]:55: warning: the ld of Adesc is 'k', but A has 'm' rows; fails for m=2, k=1 {{.*}} [cuda-blas-leading-dimension]
    cublasLtMatrixLayoutCreate(&a_, CUDA_R_32F, m, k, k);
    cublasLtMatrixLayoutCreate(&b_, CUDA_R_32F, k, n, k);
    cublasLtMatrixLayoutCreate(&c_, CUDA_R_32F, m, n, m);
  }
  void run(cublasLtHandle_t lt, const float *one, const float *a, const float *b, float *c) {
    cublasLtMatmul(lt, product_, one, a, a_, b, b_, one, c, c_, c, c_, nullptr, nullptr, 0, nullptr);
  }

private:
  cublasLtMatmulDesc_t product_;
  cublasLtMatrixLayout_t a_, b_, c_;
};

class RightPlan {
public:
  RightPlan(int m, int n, int k) {
    cublasLtMatmulDescCreate(&product_, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatrixLayoutCreate(&a_, CUDA_R_32F, k, m, k);
    cublasLtMatrixLayoutCreate(&b_, CUDA_R_32F, k, n, k);
    cublasLtMatrixLayoutCreate(&c_, CUDA_R_32F, m, n, m);
    transpose();
  }
  void run(cublasLtHandle_t lt, const float *one, const float *a, const float *b, float *c) {
    cublasLtMatmul(lt, product_, one, a, a_, b, b_, one, c, c_, c, c_, nullptr, nullptr, 0, nullptr);
  }

private:
  void transpose() {
    const cublasOperation_t flag = CUBLAS_OP_T;
    cublasLtMatmulDescSetAttribute(product_, CUBLASLT_MATMUL_DESC_TRANSA, &flag, sizeof flag);
  }
  cublasLtMatmulDesc_t product_;
  cublasLtMatrixLayout_t a_, b_, c_;
};

// FIXED: cublasLtMatrixLayoutCreate(&a_, CUDA_R_32F, m, k, m);
// FIX-ON: note
