// The heads of C interleave as those of A do, so its stride is right and its leading dimension is not.
// RUN: %{check}
#include <cublas_v2.h>

void attend(cublasHandle_t blas, int size, int length, int heads, const float *s, const float *v, const float *p, float *out) {
  const long long scores = static_cast<long long>(length) * length;
  // CHECK: :[[@LINE+1]]:136: warning: ldc is 'size', but C is batched like A, whose columns lie further apart; fails for size=1, length=2, heads=2 {{.*}} [cuda-blas-leading-dimension]
  cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, size, length, length, s, v, heads * size, size, p, length, scores, s, out, size, size, heads);
}

// FIXED: cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, size, length, length, s, v, heads * size, size, p, length, scores, s, out, heads * size, size, heads);
// FIX-ON: note
