// Correct: accessors carry the strides, so a stepped slice and a zeros_like result need no copy.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros_like.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void difference(at::PackedTensorAccessor64<float, 1> in, at::PackedTensorAccessor64<float, 1> out) {
  const int64_t n = in.size(0) - 1;
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = in[i + 1] - in[i];
}

at::Tensor coarse_differences(const at::Tensor& x, int64_t every) {
  const auto coarse = x.slice(0, 0, x.size(0), every);
  auto out = at::zeros_like(coarse);
  difference<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(coarse.packed_accessor64<float, 1>(), out.packed_accessor64<float, 1>());
  return out;
}

// SITES: 0 proven, 0 undecided
