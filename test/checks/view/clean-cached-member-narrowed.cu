// A member's strides are not known, and the views add no fault of their own.
// RUN: %{check}
#include <ATen/ATen.h>

__global__ void rows(float *y, int64_t step) { y[blockIdx.x * step + threadIdx.x] = 1; }
__global__ void fill(float *y) { y[blockIdx.x] = blockIdx.x; }

class Cache {
public:
  void clear(int64_t count, int64_t width) {
    const at::Tensor part = cells_.narrow(1, 0, width);
    rows<<<count, width>>>(part.data_ptr<float>(), part.stride(0));
  }
  void number(int64_t count, int64_t width) {
    if (!cells_.defined() || cells_.size(1) != width)
      cells_ = at::zeros({count, width});
    const at::Tensor part = cells_.narrow(1, 0, width);
    fill<<<count, 1>>>(part.data_ptr<float>());
  }

private:
  at::Tensor cells_;
};

// SITES: 0 proven, 2 undecided
