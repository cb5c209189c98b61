// The gemv output is allocated as a matrix with zero rows instead of one, so the call writes into
// an empty buffer.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>

template <class T> struct Owned {
  T *mem = nullptr;
  T *data() const { return mem; }
};

template <class T> Owned<T> makeMatrix(size_t rows, size_t cols) {
  Owned<T> made;
  cudaMalloc(&made.mem, rows * cols * sizeof(T));
  return made;
}
bool converged(const float *overlap);

namespace bad {
void project(cublasHandle_t h, const float *basis, const float *residual, int dim, int kept) {
  auto overlap = makeMatrix<float>(0, kept);
  float one = 1, zero = 0;
  do {
    cublasSgemv(h, CUBLAS_OP_T, dim, kept, &one,
                basis, dim,
                residual, 1, &zero,
                // CHECK: :[[@LINE+1]]:17: warning: the call reaches 4 bytes into y, whose allocation has 0; fails for kept=1 (kb: {{.*}}) [cuda-blas-buffer-extent]
                overlap.data(), 1);
  } while (!converged(overlap.data()));
  cudaFree(overlap.data());
}
} // namespace bad

namespace good {
void project(cublasHandle_t h, const float *basis, const float *residual, int dim, int kept) {
  auto overlap = makeMatrix<float>(1, kept);
  float one = 1, zero = 0;
  do {
    cublasSgemv(h, CUBLAS_OP_T, dim, kept, &one,
                basis, dim,
                residual, 1, &zero,
                overlap.data(), 1);
  } while (!converged(overlap.data()));
  cudaFree(overlap.data());
}
} // namespace good

// FIXED: auto overlap = makeMatrix<float>(1, kept);
// FIX-ON: note
