// A wrong stride also sizes its buffer, so it is mended where it is defined.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <vector>

void products(cublasHandle_t blas, const float *a, const float *b) {
  const int m = 5, n = 3, k = 2, batch = 4;
  const long long step = k * n;
  const float one = 1, zero = 0;
  std::vector<float> host(step * batch);
  float *c;
  cudaMalloc(&c, host.size() * sizeof(float));
  // CHECK: :[[@LINE+1]]:{{.*}} warning: strideC is 'step', the size of another operand, so the matrices of C overlap; fails for m=5, n=3, ldc=5, strideC=6, batchCount=4, step=6 {{.*}} [cuda-blas-batch-stride]
  cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, m, 0, b, k, 0, &zero, c, m, step, batch);
  cudaMemcpy(host.data(), c, host.size() * sizeof(float), cudaMemcpyDefault);
}

// FIXED: const long long step = static_cast<long long>(m) * n;
// FIX-ON: note
