// The row stride is passed but the column stride is assumed to be one, so a transposed feature
// matrix gives wrong sums.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T>
__global__ void sum_rows_kernel(const T* in, T* out, int64_t rows, int64_t cols, int64_t row_step) {
  for (int64_t r = first_item(); r < rows; r += item_step()) {
    for (int64_t c = 0; c < cols; ++c) out[r] += in[r * row_step + c];
  }
}
template <typename T>
void run_sum_rows(T* in, T* out, int64_t rows, int64_t cols, int64_t row_step) {
  sum_rows_kernel<T><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(in, out, rows, cols, row_step);
}

namespace bad {
template <typename T>
at::Tensor sum_rows(at::Tensor& features) {
  TORCH_CHECK(features.dim() == 2);
  auto out = at::zeros({features.size(0)}, features.options());
  // CHECK: :[[@LINE+1]]:11: warning: some strides of 'features' are passed on, but stride 1 is neither passed nor checked; fails for x.t(), with sizes [2, 2], strides [1, 2] (kb: {{.*}}) [cuda-view-noncontiguous]
  T* in = features.data_ptr<T>();
  run_sum_rows<T>(in, out.data_ptr<T>(), features.size(0), features.size(1), features.stride(0));
  return out;
}
template at::Tensor sum_rows<float>(at::Tensor&);
}  // namespace bad

namespace good {
template <typename T>
at::Tensor sum_rows(at::Tensor& features) {
  TORCH_CHECK(features.dim() == 2);
  TORCH_CHECK(features.stride(1) == 1);
  auto out = at::zeros({features.size(0)}, features.options());
  T* in = features.data_ptr<T>();
  run_sum_rows<T>(in, out.data_ptr<T>(), features.size(0), features.size(1), features.stride(0));
  return out;
}
template at::Tensor sum_rows<float>(at::Tensor&);
}  // namespace good

// FIXED: TORCH_CHECK(features.size(1) <= 1 || features.stride(1) == 1, "features has strides that the kernel cannot follow");
// FIX-ON: note
