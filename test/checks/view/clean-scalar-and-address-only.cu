// Correct: layout is irrelevant for a tensor of which one element is read and for a pointer that is
// only tested for alignment.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void rescale_kernel(float* x, const float* gain, const float* offset, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) x[i] = x[i] * gain[0] + *offset;
}

bool is_vector_aligned(const at::Tensor& t) { return reinterpret_cast<std::uintptr_t>(t.data_ptr()) % 16 == 0; }

void rescale_(at::Tensor& x, const at::Tensor& gain, const at::Tensor& offset) {
  TORCH_CHECK(x.is_contiguous() && gain.numel() == 1);
  rescale_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), gain.data_ptr<float>(), offset.data_ptr<float>(), x.numel());
}

// SITES: 3 proven, 1 undecided
