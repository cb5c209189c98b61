// Correct: nested check macros cover every tensor, including an optional one.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>
#include <optional>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

#define CHECK_DEVICE(t) TORCH_CHECK(t.is_cuda(), #t " is not on the GPU")
#define CHECK_LAYOUT(t) TORCH_CHECK(t.is_contiguous(), #t " is not dense")
#define CHECK_INPUT(t) \
  CHECK_DEVICE(t);     \
  CHECK_LAYOUT(t)

template <typename T>
__global__ void shift_kernel(const T* x, const T* shift, T* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = shift ? x[i] + shift[i] : x[i];
}

void shifted(const at::Tensor& x, const std::optional<at::Tensor>& shift, at::Tensor& out) {
  CHECK_INPUT(x);
  CHECK_INPUT(out);
  if (shift.has_value()) {
    CHECK_INPUT(shift.value());
  }
  AT_DISPATCH_FLOATING_TYPES(x.scalar_type(), "shifted", [&] {
    shift_kernel<scalar_t><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        x.data_ptr<scalar_t>(), shift ? shift->data_ptr<scalar_t>() : nullptr, out.data_ptr<scalar_t>(), x.numel());
  });
}

// SITES: 3 proven, 0 undecided
