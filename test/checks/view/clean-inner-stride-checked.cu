// Correct: matrices have a checked unit inner stride and a passed row stride, and a vector only
// needs its one stride checked.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void scale_rows(float* x, const float* gain, int64_t rows, int64_t cols, int64_t row_step) {
  for (int64_t i = first_item(); i < rows * cols; i += item_step()) x[i / cols * row_step + i % cols] *= gain[i % cols];
}

void scale_(at::Tensor& x, const at::Tensor& gain) {
  TORCH_CHECK(x.dim() == 2 && gain.dim() == 1);
  TORCH_CHECK(x.stride(-1) == 1);
  TORCH_CHECK(gain.stride(0) == 1);
  scale_rows<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(x.data_ptr<float>(), gain.data_ptr<float>(), x.size(0), x.size(1), x.stride(0));
}

void download(const at::Tensor& x, float* host) {
  TORCH_CHECK(x.dim() == 2 && x.stride(1) == 1 && x.stride(0) >= x.size(1));
  const size_t row_bytes = x.size(1) * sizeof(float);
  const cudaError_t status = cudaMemcpy2D(
      host, row_bytes, x.data_ptr<float>(), x.stride(0) * sizeof(float), row_bytes, x.size(0), cudaMemcpyDeviceToHost);
  TORCH_CHECK(status == cudaSuccess);
}

// SITES: 3 proven, 0 undecided
