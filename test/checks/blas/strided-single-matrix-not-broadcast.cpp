// An operand holding one matrix is given a full-matrix stride while the batch count comes from the
// output, so later batches read past its allocation.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

// Packed row-major matrices.
struct Stack {
  double *data;
  int count, height, width;
};

inline Stack newStack(int count, int height, int width) {
  Stack s{nullptr, count, height, width};
  cudaMalloc(&s.data, sizeof(double) * count * height * width);
  return s;
}

namespace bad {
long long gapOf(const Stack &s) { return static_cast<long long>(s.height) * s.width; }

Stack multiply(cublasHandle_t h, const Stack &x, const Stack &y) {
  Stack z = newStack(x.count, x.height, y.width);
  double one = 1, zero = 0;
  cublasDgemmStridedBatched(h, CUBLAS_OP_N, CUBLAS_OP_N, y.width, x.height, x.width, &one,
                            // CHECK: :[[@LINE+1]]:46: warning: A holds one matrix, but its stride is not 0, so the call reaches byte 4032 of 336; fails for m=6, k=7, lda=6, strideA=42, batchCount=12 (kb: {{.*}}) [cuda-blas-batch-stride]
                            y.data, y.width, gapOf(y),
                            x.data, x.width, gapOf(x), &zero,
                            z.data, y.width, gapOf(z), z.count);
  return z;
}

Stack applySharedWeights(cublasHandle_t h) { return multiply(h, newStack(12, 5, 7), newStack(1, 7, 6)); }
} // namespace bad

namespace good {
long long gapOf(const Stack &s) { return s.count == 1 ? 0 : static_cast<long long>(s.height) * s.width; }

Stack multiply(cublasHandle_t h, const Stack &x, const Stack &y) {
  Stack z = newStack(x.count, x.height, y.width);
  double one = 1, zero = 0;
  cublasDgemmStridedBatched(h, CUBLAS_OP_N, CUBLAS_OP_N, y.width, x.height, x.width, &one,
                            y.data, y.width, gapOf(y),
                            x.data, x.width, gapOf(x), &zero,
                            z.data, y.width, gapOf(z), z.count);
  return z;
}

Stack applySharedWeights(cublasHandle_t h) { return multiply(h, newStack(12, 5, 7), newStack(1, 7, 6)); }
} // namespace good

// FIXED: y.data, y.width, y.count == 1 ? 0 : gapOf(y),
// FIX-ON: note
