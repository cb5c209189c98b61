// Row-major inputs are handled with two transposes but ldc is left at the row-major value N, so M >
// N is rejected and M < N writes past the result.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cstdlib>

#define MUST(call) do { if ((call) != cudaSuccess) std::abort(); } while (0)

namespace bad {
int timeLibrary(int argc, char **argv) {
  if (argc < 4)
    return 1;
  int M = std::atoi(argv[1]);
  int N = std::atoi(argv[2]);
  int K = std::atoi(argv[3]);
  if (M <= 0 || N <= 0 || K <= 0)
    return 1;
  size_t leftBytes = sizeof(float) * M * K;
  size_t rightBytes = sizeof(float) * K * N;
  size_t resultBytes = sizeof(float) * M * N;
  float *left, *right, *result;
  MUST(cudaMalloc(&left, leftBytes));
  MUST(cudaMalloc(&right, rightBytes));
  MUST(cudaMalloc(&result, resultBytes));

  cublasHandle_t h;
  cublasCreate(&h);
  float one = 1, zero = 0;
  for (int lap = 0; lap < 50; ++lap) {
    cublasSgemm(h, CUBLAS_OP_T, CUBLAS_OP_T,
                M, N, K, &one,
                // CHECK: :[[@LINE+1]]:51: warning: ldc is 'N', but C has 'M' rows; fails for M=2, N=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
                left, K, right, N, &zero, result, N);
  }
  cublasDestroy(h);
  cudaFree(left);
  cudaFree(right);
  cudaFree(result);
  return 0;
}
} // namespace bad

namespace good {
int timeLibrary(int argc, char **argv) {
  if (argc < 4)
    return 1;
  int M = std::atoi(argv[1]);
  int N = std::atoi(argv[2]);
  int K = std::atoi(argv[3]);
  if (M <= 0 || N <= 0 || K <= 0)
    return 1;
  size_t leftBytes = sizeof(float) * M * K;
  size_t rightBytes = sizeof(float) * K * N;
  size_t resultBytes = sizeof(float) * M * N;
  float *left, *right, *result;
  MUST(cudaMalloc(&left, leftBytes));
  MUST(cudaMalloc(&right, rightBytes));
  MUST(cudaMalloc(&result, resultBytes));

  cublasHandle_t h;
  cublasCreate(&h);
  float one = 1, zero = 0;
  for (int lap = 0; lap < 50; ++lap) {
    cublasSgemm(h, CUBLAS_OP_T, CUBLAS_OP_T,
                M, N, K, &one,
                left, K, right, N, &zero, result, M);
  }
  cublasDestroy(h);
  cudaFree(left);
  cudaFree(right);
  cudaFree(result);
  return 0;
}
} // namespace good

// FIXED: left, K, right, N, &zero, result, M);
// FIX-ON: note
