// A total equal to an int, the number of tensors in a list, and a rank all fit 32 bits.
// RUN: %{check}
#include <ATen/core/Tensor.h>

__global__ void clear(float *x, int count) {
  for (int i = threadIdx.x; i < count; i += blockDim.x) x[i] = 0;
}

void asWideAsARow(const at::Tensor &x, const at::Tensor &gain, float *sums) {
  const int cols = x.size(1);
  TORCH_CHECK(gain.numel() == cols);
  clear<<<1, 256>>>(sums, gain.numel());
}

void oneForEach(const std::vector<at::Tensor> &tensors, float *norms) {
  clear<<<1, 256>>>(norms, tensors.size());
}

int rank(const std::vector<int64_t> &shape) {
  const std::vector<int64_t> strides(shape.size());
  const int count = strides.size();
  return count;
}

// SITES: 1 proven, 0 undecided
