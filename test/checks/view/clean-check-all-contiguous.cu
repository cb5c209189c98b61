// Correct: the ATen argument checkers test the layout through TensorArg wrappers.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/TensorUtils.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void add_kernel(const float* a, const float* b, float* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = a[i] + b[i];
}

void add_out(const at::Tensor& a, const at::Tensor& b, const at::Tensor& out) {
  at::TensorArg a_arg{a, "a", 1}, b_arg{b, "b", 2}, out_arg{out, "out", 3};
  at::CheckedFrom where = "add_out";
  at::checkAllContiguous(where, {a_arg, b_arg});
  at::checkContiguous(where, out_arg);
  add_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(a.data_ptr<float>(), b.data_ptr<float>(), out.data_ptr<float>(), a.numel());
}

// SITES: 3 proven, 0 undecided
