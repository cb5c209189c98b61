// Allocators that agree on a size give it to the buffer. One that rounds up says nothing.
// RUN: %{check}
#include <cblas.h>
#include <cuda_runtime.h>
#include <stdlib.h>

struct Allocator {
  virtual void *take(size_t bytes) = 0;
  virtual void *take_block(size_t bytes) = 0;
};
struct Host : Allocator {
  void *take(size_t bytes) override { return malloc(bytes); }
  void *take_block(size_t bytes) override { return malloc(bytes); }
};
struct Managed : Allocator {
  void *take(size_t bytes) override {
    void *block;
    cudaMallocManaged(&block, bytes);
    return block;
  }
  void *take_block(size_t bytes) override { return take(bytes + 4096); }
};

void wrong(Allocator &from, int m, int n, const float *x, const float *y) {
  float *outer = static_cast<float *>(from.take(sizeof(float) * m));
  // CHECK: :[[@LINE+1]]:50: warning: the call reaches 8 bytes into A, whose allocation has 4; fails for m=1, n=2 {{.*}} [cuda-blas-buffer-extent]
  cblas_sger(CblasRowMajor, m, n, 1, x, 1, y, 1, outer, n);
}

void right(Allocator &from, int m, int n, const float *x, const float *y) {
  float *outer = static_cast<float *>(from.take(sizeof(float) * m * n));
  cblas_sger(CblasRowMajor, m, n, 1, x, 1, y, 1, outer, n);
}

void unknown(Allocator &from, int m, int n, const float *x, const float *y) {
  float *outer = static_cast<float *>(from.take_block(sizeof(float) * m));
  cblas_sger(CblasRowMajor, m, n, 1, x, 1, y, 1, outer, n);
}

// FIXED: float *outer = static_cast<float *>(from.take(sizeof(float) * m * n));
// FIX-ON: note
