// The output is allocated in the memory format of the input while the kernel writes planar order,
// so channels-last images come back scrambled.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T>
__global__ void widen_planar(const T* in, T* out, int64_t lines, int64_t width) {
  for (int64_t i = first_item(); i < lines * width * 2; i += item_step()) out[i] = in[i / (2 * width) * width + i % (2 * width) / 2];
}

namespace bad {
at::Tensor widen(const at::Tensor& image) {
  const int64_t n = image.size(0), c = image.size(1), h = image.size(2), w = image.size(3);
  auto out = at::empty({n, c, h, 2 * w}, image.options().memory_format(image.suggest_memory_format()));
  const auto planar = image.contiguous();
  AT_DISPATCH_FLOATING_TYPES(image.scalar_type(), "widen", [&] {
    const scalar_t* src = planar.data_ptr<scalar_t>();
    // CHECK: :[[@LINE+1]]:21: warning: 'out' takes the memory format of a caller's tensor, but is used as dense memory; fails for any channels-last source (kb: {{.*}}) [cuda-view-noncontiguous]
    scalar_t* dst = out.data_ptr<scalar_t>();
    widen_planar<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(src, dst, n * c * h, w);
  });
  return out;
}
}  // namespace bad

namespace good {
at::Tensor widen(const at::Tensor& image) {
  const int64_t n = image.size(0), c = image.size(1), h = image.size(2), w = image.size(3);
  auto out = at::empty({n, c, h, 2 * w}, image.options().memory_format(image.suggest_memory_format()));
  const auto planar = image.contiguous();
  auto staged = out.is_contiguous() ? out : at::empty(out.sizes(), image.options());
  AT_DISPATCH_FLOATING_TYPES(image.scalar_type(), "widen", [&] {
    const scalar_t* src = planar.data_ptr<scalar_t>();
    scalar_t* dst = staged.data_ptr<scalar_t>();
    widen_planar<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(src, dst, n * c * h, w);
  });
  if (!out.is_contiguous()) out.copy_(staged);
  return out;
}
}  // namespace good

// FIXED: auto out = at::empty({n, c, h, 2 * w}, image.options().memory_format(image.suggest_memory_format())).contiguous();
// FIX-ON: note
