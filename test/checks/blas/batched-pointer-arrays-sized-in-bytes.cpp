// The pointer arrays of a batched gemm get one byte per matrix instead of one pointer, so large
// batches read addresses from beyond the allocation.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

template <class T> T *reserve(size_t count) {
  T *p = nullptr;
  cudaMalloc(&p, count * sizeof(T));
  return p;
}
// Stores the address of each matrix in the three device tables.
void fillTables(void *left, void *right, void *result, int count);

namespace bad {
void multiplyAll(cublasHandle_t h, int m, int n, int k, int count) {
  auto *left = reserve<unsigned char>(count);
  auto *right = reserve<unsigned char>(count);
  auto *result = reserve<unsigned char>(count);
  fillTables(left, right, result, count);

  float one = 1, zero = 0;
  cublasSgemmBatched(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                     // CHECK: :[[@LINE+1]]:22: warning: the batch needs 8 bytes of pointers in Aarray, whose allocation has 1; fails for count=1 (kb: {{.*}}) [cuda-blas-buffer-extent]
                     (const float **)left, m,
                     // CHECK: :[[@LINE+1]]:22: warning: the batch needs 8 bytes of pointers in Barray, whose allocation has 1; fails for count=1 (kb: {{.*}}) [cuda-blas-buffer-extent]
                     (const float **)right, k, &zero,
                     // CHECK: :[[@LINE+1]]:22: warning: the batch needs 8 bytes of pointers in Carray, whose allocation has 1; fails for count=1 (kb: {{.*}}) [cuda-blas-buffer-extent]
                     (float **)result, m, count);
  cudaFree(left);
  cudaFree(right);
  cudaFree(result);
}
} // namespace bad

namespace good {
void multiplyAll(cublasHandle_t h, int m, int n, int k, int count) {
  size_t tableBytes = sizeof(float *) * count;
  auto *left = reserve<unsigned char>(tableBytes);
  auto *right = reserve<unsigned char>(tableBytes);
  auto *result = reserve<unsigned char>(tableBytes);
  fillTables(left, right, result, count);

  float one = 1, zero = 0;
  cublasSgemmBatched(h, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one,
                     (const float **)left, m,
                     (const float **)right, k, &zero,
                     (float **)result, m, count);
  cudaFree(left);
  cudaFree(right);
  cudaFree(result);
}
} // namespace good

// FIXED: auto *left = reserve<unsigned char>(sizeof(void *) * count);
// FIXED: auto *right = reserve<unsigned char>(sizeof(void *) * count);
// FIXED: auto *result = reserve<unsigned char>(sizeof(void *) * count);
// FIX-ON: note note note
