// PyTorch's own gemm takes its flags as letters.
// RUN: %{check}
#include <ATen/cuda/CUDABlas.h>

void product(const float *a, const float *b, float *c, int64_t m, int64_t n, int64_t k) {
  // CHECK: :[[@LINE+1]]:56: warning: lda is 'm', but a is transposed and so has 'k' rows; fails for m=2, k=3 (kb: {{.*}}) [cuda-blas-leading-dimension]
  at::cuda::blas::gemm<float>('t', 'n', m, n, k, 1, a, m, b, k, 0, c, m);
}

void eitherWay(char op, const float *a, const float *b, float *c, int64_t m, int64_t n, int64_t k) {
  at::cuda::blas::gemm<float>(op, 'n', m, n, k, 1, a, op == 'n' ? m : k, b, k, 0, c, m);
}

// FIXED: at::cuda::blas::gemm<float>('t', 'n', m, n, k, 1, a, k, b, k, 0, c, m);
// FIX-ON: note
