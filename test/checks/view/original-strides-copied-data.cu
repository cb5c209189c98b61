// The kernel gets the strides of the original gradient but the data of its dense copy, so it reads
// the wrong cells or runs past the copy.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T>
__global__ void halve_strided(const T* in, T* out, int64_t rows, int64_t cols, int64_t row_step, int64_t col_step) {
  for (int64_t i = first_item(); i < rows * cols; i += item_step()) out[i] = in[i / cols * row_step + i % cols * col_step] / 2;
}

namespace bad {
at::Tensor halve_backward(const at::Tensor& upstream) {
  TORCH_CHECK(upstream.dim() == 2);
  auto result = at::zeros(upstream.sizes(), upstream.options());
  const int64_t row_step = upstream.stride(0);
  const int64_t col_step = upstream.stride(1);
  AT_DISPATCH_FLOATING_TYPES(upstream.scalar_type(), "halve_backward", [&] {
    halve_strided<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        // CHECK: :[[@LINE+1]]:9: warning: the dense copy of 'upstream' is used with the strides of the original; fails for any strided 'upstream' (kb: {{.*}}) [cuda-view-copy-misuse]
        upstream.contiguous().data_ptr<scalar_t>(),
        result.data_ptr<scalar_t>(), upstream.size(0), upstream.size(1), row_step, col_step);
  });
  return result;
}
}  // namespace bad

namespace good {
at::Tensor halve_backward(const at::Tensor& upstream) {
  TORCH_CHECK(upstream.dim() == 2);
  auto result = at::zeros(upstream.sizes(), upstream.options());
  const int64_t row_step = upstream.stride(0);
  const int64_t col_step = upstream.stride(1);
  AT_DISPATCH_FLOATING_TYPES(upstream.scalar_type(), "halve_backward", [&] {
    halve_strided<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        upstream.data_ptr<scalar_t>(),
        result.data_ptr<scalar_t>(), upstream.size(0), upstream.size(1), row_step, col_step);
  });
  return result;
}
}  // namespace good

// FIXED: upstream.data_ptr<scalar_t>(),
// FIX-ON: note
