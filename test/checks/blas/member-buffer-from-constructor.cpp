// A member keeps the size that its constructor gave it, also through a smart pointer to another class.
// RUN: %{check}
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <memory>

static float *onDevice(size_t count) {
  float *memory;
  cudaMalloc(&memory, count * sizeof(float));
  return memory;
}

class Projection {
public:
  Projection(int inputs, int outputs) : inputs(inputs), outputs(outputs) {
    cudaMalloc(&result, sizeof(float) * inputs);
  }
  void apply(cublasHandle_t h, const float *w, const float *x, const float *s) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the call reaches 8 bytes into y, whose allocation has 4; fails for outputs=2, inputs=1 {{.*}} [cuda-blas-buffer-extent]
    cublasSgemv(h, CUBLAS_OP_N, outputs, inputs, s, w, outputs, x, 1, s, result, 1);
  }

private:
  int inputs, outputs;
  float *result;
};

struct Storage {
  explicit Storage(size_t count) : first(onDevice(count)) {}
  float *const first;
};

class Owner {
public:
  Owner(int inputs, int outputs) : inputs(inputs), outputs(outputs), result(std::make_unique<Storage>(inputs)) {}
  void apply(cublasHandle_t h, const float *w, const float *x, const float *s) {
    // CHECK: :[[@LINE+1]]:{{.*}} warning: the call reaches 8 bytes into y, whose allocation has 4; fails for outputs=2, inputs=1 {{.*}} [cuda-blas-buffer-extent]
    cublasSgemv(h, CUBLAS_OP_N, outputs, inputs, s, w, outputs, x, 1, s, result->first, 1);
  }

private:
  int inputs, outputs;
  std::unique_ptr<Storage> result;
};

class Right {
public:
  Right(int inputs, int outputs) : inputs(inputs), outputs(outputs), result(std::make_unique<Storage>(outputs)) {}
  void apply(cublasHandle_t h, const float *w, const float *x, const float *s) {
    cublasSgemv(h, CUBLAS_OP_N, outputs, inputs, s, w, outputs, x, 1, s, result->first, 1);
  }

private:
  int inputs, outputs;
  std::unique_ptr<Storage> result;
};

// FIX-ON: words words
