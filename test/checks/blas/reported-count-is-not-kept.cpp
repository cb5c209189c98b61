// A count that the library reports is not still 0, so the code after its test runs.
// RUN: %{check}
#include <cublasLt.h>
#include <cublas_v2.h>

void product(cublasLtHandle_t lt, cublasHandle_t h, const float *a, float *c, int m, int n) {
  int found = 0;
  cublasLtMatmulHeuristicResult_t best;
  cublasLtMatmulAlgoGetHeuristic(lt, nullptr, nullptr, nullptr, nullptr, nullptr, nullptr, 1, &best, &found);
  if (found == 0) return;
  const float one = 1;
  // CHECK: :[[@LINE+1]]:80: warning: ldc is 'n', but C has 'm' rows; fails for m=2, n=1 (kb: {{.*}}) [cuda-blas-leading-dimension]
  cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, n, &one, a, m, a, n, &one, c, n);
}

// FIXED: cublasSgemm(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, n, &one, a, m, a, n, &one, c, m);
// FIX-ON: note
