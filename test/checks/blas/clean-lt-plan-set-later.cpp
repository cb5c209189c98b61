// The flag or the order that makes the layouts fit is set after the constructor.
// RUN: %{check}
#include <cublasLt.h>

class ByMethod {
public:
  ByMethod(int m, int n, int k) {
    cublasLtMatmulDescCreate(&product_, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatrixLayoutCreate(&a_, CUDA_R_32F, m, k, k);
    cublasLtMatrixLayoutCreate(&b_, CUDA_R_32F, k, n, k);
    cublasLtMatrixLayoutCreate(&c_, CUDA_R_32F, m, n, m);
  }
  void prepare() const {
    const cublasLtOrder_t order = CUBLASLT_ORDER_ROW;
    cublasLtMatrixLayoutSetAttribute(a_, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order);
  }
  void run(cublasLtHandle_t lt, const float *one, const float *a, const float *b, float *c) {
    cublasLtMatmul(lt, product_, one, a, a_, b, b_, one, c, c_, c, c_, nullptr, nullptr, 0, nullptr);
  }

private:
  cublasLtMatmulDesc_t product_;
  cublasLtMatrixLayout_t a_, b_, c_;
};

class ByOwner {
public:
  ByOwner(int m, int n, int k) {
    cublasLtMatmulDescCreate(&product_, CUBLAS_COMPUTE_32F, CUDA_R_32F);
    cublasLtMatrixLayoutCreate(&a_, CUDA_R_32F, m, k, k);
    cublasLtMatrixLayoutCreate(&b_, CUDA_R_32F, k, n, k);
    cublasLtMatrixLayoutCreate(&c_, CUDA_R_32F, m, n, m);
  }
  cublasLtMatrixLayout_t a() const { return a_; }
  void run(cublasLtHandle_t lt, const float *one, const float *a, const float *b, float *c) {
    cublasLtMatmul(lt, product_, one, a, a_, b, b_, one, c, c_, c, c_, nullptr, nullptr, 0, nullptr);
  }

private:
  cublasLtMatmulDesc_t product_;
  cublasLtMatrixLayout_t a_, b_, c_;
};

// SITES: 0 proven, 2 undecided
