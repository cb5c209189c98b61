// The helper always transposes A, yet its caller passes m as lda, so the A layout has ld below its
// row count when k > m and overruns A when k < m.
// RUN: %{check}
#include <cublasLt.h>
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <cuda_runtime.h>

struct Rig {
  int m, n, k;
  cublasLtHandle_t lt;
  __nv_fp8_e4m3 *a, *b;
  __nv_bfloat16 *d;

  // All three sizes must be multiples of 16.
  Rig(int m, int n, int k) : m(m), n(n), k(k) {
    cublasLtCreate(&lt);
    cudaMalloc(&a, sizeof(*a) * m * k);
    cudaMalloc(&b, sizeof(*b) * k * n);
    cudaMalloc(&d, sizeof(*d) * m * n);
  }
  template <class F> void measure(F body) { body(); }
};

inline void narrowProduct(cublasLtHandle_t lt, int m, int n, int k, const __nv_fp8_e4m3 *a, int lda,
                          const __nv_fp8_e4m3 *b, int ldb, __nv_bfloat16 *d, int ldd) {
  cublasOperation_t opA = CUBLAS_OP_T;
  cublasLtMatmulDesc_t plan;
  cublasLtMatmulDescCreate(&plan, CUBLAS_COMPUTE_32F, CUDA_R_32F);
  cublasLtMatmulDescSetAttribute(plan, CUBLASLT_MATMUL_DESC_TRANSA, &opA, sizeof opA);
  cublasLtMatrixLayout_t la, lb, ld;
  cublasLtMatrixLayoutCreate(&la, CUDA_R_8F_E4M3, opA == CUBLAS_OP_N ? m : k, opA == CUBLAS_OP_N ? k : m, lda);
  cublasLtMatrixLayoutCreate(&lb, CUDA_R_8F_E4M3, k, n, ldb);
  cublasLtMatrixLayoutCreate(&ld, CUDA_R_16BF, m, n, ldd);
  float one = 1, zero = 0;
  cublasLtMatmul(lt, plan, &one, a, la, b, lb, &zero, d, ld, d, ld, nullptr, nullptr, 0, nullptr);
  cublasLtMatrixLayoutDestroy(la);
  cublasLtMatrixLayoutDestroy(lb);
  cublasLtMatrixLayoutDestroy(ld);
  cublasLtMatmulDescDestroy(plan);
}

namespace bad {
void demo(int rows, int cols, int depth) {
  Rig rig(rows, cols, depth);
  rig.measure([&rig] {
    narrowProduct(rig.lt, rig.m, rig.n, rig.k,
                  // CHECK: :[[@LINE+1]]:26: warning: lda (the ld of Adesc) is 'rig.m', but A has 'rig.k' rows; fails for depth=2, rows=1, rig.m=1, rig.k=2 (kb: {{.*}}) [cuda-blas-leading-dimension]
                  rig.a, rig.m,
                  rig.b, rig.k,
                  rig.d, rig.m);
  });
}
} // namespace bad

namespace good {
void demo(int rows, int cols, int depth) {
  Rig rig(rows, cols, depth);
  rig.measure([&rig] {
    narrowProduct(rig.lt, rig.m, rig.n, rig.k,
                  rig.a, rig.k,
                  rig.b, rig.k,
                  rig.d, rig.m);
  });
}
} // namespace good

// FIXED: rig.a, rig.k,
// FIX-ON: note
