// The wrapper keeps the element type in a member, so the caller's pointer tells the size.
// RUN: %{check}
#include <cublas_v2.h>
#include <vector>

struct Multiplier {
  void run(int m, int n, int k, const void *a, const void *b, void *c) const {
    cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, a, type, m, b, type, k, &one, c, type, m, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  }
  cublasHandle_t blas;
  cudaDataType_t type;
  float one;
};

void wrong(const Multiplier &by, int length, int size, const float *k, const float *q) {
  std::vector<float> scores(length);
  // CHECK: :[[@LINE+1]]:38: warning: the call reaches 16 bytes into C, whose allocation has 8; fails for length=2 {{.*}} [cuda-blas-buffer-extent]
  by.run(length, length, size, k, q, scores.data());
}

void right(const Multiplier &by, int length, int size, const float *k, const float *q) {
  std::vector<float> scores(size_t(length) * length);
  by.run(length, length, size, k, q, scores.data());
}

// FIXED: std::vector<float> scores(static_cast<size_t>(length) * length);
// FIX-ON: note
