// Correct: the leading dimension is the allocation pitch converted from bytes to elements, and a
// diagonal is walked with an increment of ld + 1.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <cstdint>

struct Padded {
  float *data = nullptr;
  int64_t rows, cols, stride;

  Padded(int64_t r, int64_t c) : rows(r), cols(c) {
    size_t pitch = 0;
    cudaMallocPitch(reinterpret_cast<void **>(&data), &pitch, sizeof(float) * cols, rows);
    stride = pitch / sizeof(float);
  }
};

// Row-major: gram = x * x^T, then its trace.
float gramTrace(cublasHandle_t h, const Padded &x) {
  Padded gram(x.rows, x.rows);
  const float one = 1, zero = 0;
  cublasSgemm_64(h, CUBLAS_OP_T, CUBLAS_OP_N, x.rows, x.rows, x.cols, &one, x.data, x.stride, x.data, x.stride,
                 &zero, gram.data, gram.stride);
  float trace = 0;
  cublasSasum_64(h, x.rows, gram.data, gram.stride + 1, &trace);
  cudaFree(gram.data);
  return trace;
}

// SITES: 2 proven, 0 undecided
