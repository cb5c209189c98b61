// An in-place kernel takes the token stride but assumes packed heads, so a slice of each head makes
// it modify the wrong lanes.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T>
__global__ void swap_halves(T* q, int64_t tokens, int64_t heads, int64_t half, int64_t token_step, int64_t head_step) {
  for (int64_t i = first_item(); i < tokens * heads * half; i += item_step()) {
    T* lane = q + i / (heads * half) * token_step + i / half % heads * head_step + i % half;
    const T low = lane[0];
    lane[0] = -lane[half];
    lane[half] = low;
  }
}

namespace bad {
void quarter_turn_(at::Tensor& q) {
  TORCH_CHECK(q.dim() == 3 && q.stride(2) == 1);
  const int64_t token_step = q.stride(0);
  const int64_t head_step = q.size(2);
  AT_DISPATCH_FLOATING_TYPES(q.scalar_type(), "quarter_turn_", [&] {
    swap_halves<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        // CHECK: :[[@LINE+1]]:9: warning: some strides of 'q' are passed on, but stride 1 is neither passed nor checked; fails for x[::2, ::4], with sizes [2, 2, 2], strides [32, 8, 1] (kb: {{.*}}) [cuda-view-noncontiguous]
        q.data_ptr<scalar_t>(),
        q.size(0), q.size(1), q.size(2) / 2, token_step, head_step);
  });
}
}  // namespace bad

namespace good {
void quarter_turn_(at::Tensor& q) {
  TORCH_CHECK(q.dim() == 3 && q.stride(2) == 1);
  const int64_t token_step = q.stride(0);
  const int64_t head_step = q.stride(1);
  AT_DISPATCH_FLOATING_TYPES(q.scalar_type(), "quarter_turn_", [&] {
    swap_halves<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        q.data_ptr<scalar_t>(),
        q.size(0), q.size(1), q.size(2) / 2, token_step, head_step);
  });
}
}  // namespace good

// FIXED: TORCH_CHECK(q.size(1) <= 1 || q.stride(1) == q.stride(2) * q.size(2), "q has strides that the kernel cannot follow");
// FIX-ON: note
