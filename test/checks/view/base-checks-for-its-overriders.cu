// RUN: %{check}
#include <ATen/core/Tensor.h>

__global__ void zero(float *x, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) x[i] = 0;
}

class Stage {
public:
  void run(at::Tensor &x, int rows, int columns) {
    TORCH_CHECK(x.is_contiguous() && rows <= 4096 && columns <= 4096);
    step(x, rows, columns);
  }
  void runUnchecked(at::Tensor &x) { finish(x); }

private:
  virtual void step(at::Tensor &x, int rows, int columns) = 0;
  virtual void finish(at::Tensor &x) = 0;
};

class Zero : public Stage {
  void step(at::Tensor &x, int rows, int columns) override {
    cudaMalloc(&scratch, rows * columns);
    zero<<<1, 256>>>(x.data_ptr<float>(), x.numel());
  }
  void finish(at::Tensor &x) override {
    // CHECK: :[[@LINE+1]]:22: warning: 'x' is used as dense memory{{.*}} [cuda-view-unchecked]
    zero<<<1, 256>>>(x.data_ptr<float>(), x.numel());
  }
  void *scratch;
};
// FIX-ON: note
