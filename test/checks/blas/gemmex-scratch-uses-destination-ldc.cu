// A packed scratch result is written with the leading dimension of the final destination, so a
// partial row slice overruns the scratch buffer.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

template <class T> class Scratch {
  T *mem = nullptr;

public:
  explicit Scratch(size_t count) { cudaMalloc(&mem, count * sizeof(T)); }
  Scratch(const Scratch &) = delete;
  ~Scratch() { cudaFree(mem); }
  T *get() { return mem; }
};
void widen(const __half *src, int srcLead, float *dst, int dstLead, int rows, int cols);

namespace bad {
// The device that gathers the result holds all allRows rows; the others hold only their slice.
void sliceProduct(cublasHandle_t h, bool gathers, const __half *weights, const __half *input, float *dst,
                  int allRows, int firstRow, int endRow, int cols, int depth) {
  const int sliceRows = endRow - firstRow;
  if (sliceRows <= 0)
    return;
  const int dstLead = gathers ? allRows : sliceRows;
  Scratch<__half> narrow(size_t(sliceRows) * cols);
  const float one = 1, zero = 0;
  cublasGemmEx(h, CUBLAS_OP_T, CUBLAS_OP_N, sliceRows, cols, depth, &one,
               weights, CUDA_R_16F, depth,
               input, CUDA_R_16F, depth, &zero,
               // CHECK: :[[@LINE+1]]:42: warning: the call reaches 10240 bytes into C, whose allocation has 4096; fails for cols=2 (kb: {{.*}}) [cuda-blas-buffer-extent]
               narrow.get(), CUDA_R_16F, dstLead,
               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  widen(narrow.get(), sliceRows, dst, dstLead, sliceRows, cols);
}

void firstOfFourDevices(cublasHandle_t h, const __half *weights, const __half *input, float *dst, int cols,
                        int depth) {
  sliceProduct(h, true, weights, input, dst, 4096, 0, 1024, cols, depth);
}
} // namespace bad

namespace good {
// The device that gathers the result holds all allRows rows; the others hold only their slice.
void sliceProduct(cublasHandle_t h, bool gathers, const __half *weights, const __half *input, float *dst,
                  int allRows, int firstRow, int endRow, int cols, int depth) {
  const int sliceRows = endRow - firstRow;
  if (sliceRows <= 0)
    return;
  const int dstLead = gathers ? allRows : sliceRows;
  Scratch<__half> narrow(size_t(sliceRows) * cols);
  const float one = 1, zero = 0;
  cublasGemmEx(h, CUBLAS_OP_T, CUBLAS_OP_N, sliceRows, cols, depth, &one,
               weights, CUDA_R_16F, depth,
               input, CUDA_R_16F, depth, &zero,
               narrow.get(), CUDA_R_16F, sliceRows,
               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  widen(narrow.get(), sliceRows, dst, dstLead, sliceRows, cols);
}

void firstOfFourDevices(cublasHandle_t h, const __half *weights, const __half *input, float *dst, int cols,
                        int depth) {
  sliceProduct(h, true, weights, input, dst, 4096, 0, 1024, cols, depth);
}
} // namespace good

// FIXED: narrow.get(), CUDA_R_16F, sliceRows,
// FIX-ON: note
