// A TN product passes N for both lda and ldc, which only works for the cubic size the benchmark
// runs; other shapes are rejected or scrambled.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <cstdlib>

using Half = __nv_bfloat16;
extern cublasHandle_t sharedHandle;
void handWritten(int M, int N, int K, Half *lhs, Half *rhs, Half *out);

namespace bad {
void libraryProduct(int M, int N, int K, Half *lhs, Half *rhs, Half *out) {
  float one = 1, zero = 0;
  // lhs is stored by rows; rhs and out are stored by columns.
  cublasStatus_t rc = cublasGemmEx(sharedHandle, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &one,
                                   // CHECK: :[[@LINE+1]]:54: warning: lda is 'N', but A is transposed and so has 'K' rows; fails for K=2, N=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
                                   lhs, CUDA_R_16BF, N,
                                   rhs, CUDA_R_16BF, K, &zero,
                                   // CHECK: :[[@LINE+1]]:54: warning: ldc is 'N', but C has 'M' rows; fails for M=2, N=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
                                   out, CUDA_R_16BF, N,
                                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  if (rc != CUBLAS_STATUS_SUCCESS)
    std::abort();
}

void runVariant(int variant, int M, int N, int K, Half *lhs, Half *rhs, Half *out) {
  if (variant == 0)
    libraryProduct(M, N, K, lhs, rhs, out);
  else
    handWritten(M, N, K, lhs, rhs, out);
}

void benchmark(Half *lhs, Half *rhs, Half *out) {
  const int edge = 2048;
  runVariant(0, edge, edge, edge, lhs, rhs, out);
}
} // namespace bad

namespace good {
void libraryProduct(int M, int N, int K, Half *lhs, Half *rhs, Half *out) {
  float one = 1, zero = 0;
  // lhs is stored by rows; rhs and out are stored by columns.
  cublasStatus_t rc = cublasGemmEx(sharedHandle, CUBLAS_OP_T, CUBLAS_OP_N, M, N, K, &one,
                                   lhs, CUDA_R_16BF, K,
                                   rhs, CUDA_R_16BF, K, &zero,
                                   out, CUDA_R_16BF, M,
                                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  if (rc != CUBLAS_STATUS_SUCCESS)
    std::abort();
}

void runVariant(int variant, int M, int N, int K, Half *lhs, Half *rhs, Half *out) {
  if (variant == 0)
    libraryProduct(M, N, K, lhs, rhs, out);
  else
    handWritten(M, N, K, lhs, rhs, out);
}

void benchmark(Half *lhs, Half *rhs, Half *out) {
  const int edge = 2048;
  runVariant(0, edge, edge, edge, lhs, rhs, out);
}
} // namespace good

// FIXED: lhs, CUDA_R_16BF, K,
// FIXED: out, CUDA_R_16BF, M,
// FIX-ON: note note
