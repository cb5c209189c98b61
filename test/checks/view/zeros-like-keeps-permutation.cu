// The input is densified for the kernel but zeros_like copies the permuted strides of the original,
// so the result comes back scrambled.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros_like.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>
#include <tuple>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void square_with_slope(const float* image, float* value, float* slope, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) {
    value[i] = image[i] * image[i];
    if (slope) slope[i] = 2 * image[i];
  }
}

namespace bad {
std::tuple<at::Tensor, at::Tensor> energy(at::Tensor& image, bool training) {
  auto value = at::zeros_like(image).contiguous();
  auto slope = training ? at::zeros_like(image) : at::empty({0}, image.options());
  square_with_slope<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      image.contiguous().data_ptr<float>(),
      value.data_ptr<float>(),
      // CHECK: :[[@LINE+1]]:18: warning: 'slope' takes the memory format of a caller's tensor, but is used as dense memory; fails for a source with permuted dimensions, such as x.t() (kb: {{.*}}) [cuda-view-noncontiguous]
      training ? slope.data_ptr<float>() : nullptr,
      image.numel());
  return {value, slope};
}
}  // namespace bad

namespace good {
std::tuple<at::Tensor, at::Tensor> energy(at::Tensor& image, bool training) {
  auto value = at::zeros_like(image).contiguous();
  auto slope = training ? at::zeros_like(image, image.options(), at::MemoryFormat::Contiguous)
                        : at::empty({0}, image.options());
  square_with_slope<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      image.contiguous().data_ptr<float>(),
      value.data_ptr<float>(),
      training ? slope.data_ptr<float>() : nullptr,
      image.numel());
  return {value, slope};
}
}  // namespace good

// FIXED: auto slope = training ? at::zeros_like(image, {}, at::MemoryFormat::Contiguous) : at::empty({0}, image.options());
// FIX-ON: note
