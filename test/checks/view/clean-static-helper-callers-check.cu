// Correct: a file-local launcher has no checks but every caller supplies dense tensors.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void twice_kernel(const float* in, float* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = 2 * in[i];
}

static void launch_twice(const at::Tensor& in, at::Tensor out) {
  twice_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(in.data_ptr<float>(), out.data_ptr<float>(), in.numel());
}

at::Tensor twice(const at::Tensor& x) {
  auto out = at::empty(x.sizes(), x.options());
  launch_twice(x.contiguous(), out);
  return out;
}

void twice_out(const at::Tensor& x, at::Tensor& out) {
  TORCH_CHECK(x.is_contiguous() && out.is_contiguous());
  launch_twice(x, out);
}

// SITES: 2 proven, 0 undecided
