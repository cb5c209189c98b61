// The output has two bytes for each element, and cuBLAS is told to write four.
// RUN: %{check}
#include <ATen/ATen.h>
#include <cublas_v2.h>

void product(cublasHandle_t h, const void *a, const void *b, const float *s) {
  at::Tensor narrow = at::zeros({8, 24}, at::kBFloat16), wide = at::zeros({8, 24}, at::kFloat);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: the call reaches 768 bytes into C, whose allocation has 384; fails for m=24, n=8, ldc=24 {{.*}} [cuda-blas-buffer-extent]
  cublasSgemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 24, 8, 4, s, a, CUDA_R_16BF, 24, b, CUDA_R_16BF, 4, s, narrow.data_ptr(), CUDA_R_32F, 24);
  cublasSgemmEx(h, CUBLAS_OP_N, CUBLAS_OP_N, 24, 8, 4, s, a, CUDA_R_16BF, 24, b, CUDA_R_16BF, 4, s, wide.data_ptr(), CUDA_R_32F, 24);
}

// FIX-ON: words
