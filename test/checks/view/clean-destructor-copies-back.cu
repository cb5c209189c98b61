// The stand-in's destructor writes the result back.
// RUN: %{check}
#include <ATen/core/Tensor.h>

__global__ void clear(float *x, int64_t count) {
  for (int64_t i = threadIdx.x; i < count; i += blockDim.x) x[i] = 0;
}

struct Staged {
  explicit Staged(at::Tensor &target) : target(target), dense(target.contiguous()) {}
  ~Staged() {
    if (!target.is_contiguous()) target.copy_(dense);
  }
  at::Tensor &target;
  at::Tensor dense;
};

void zero(at::Tensor &x) {
  Staged staged(x);
  clear<<<1, 256>>>(staged.dense.data_ptr<float>(), x.numel());
}

// SITES: 1 proven, 0 undecided
