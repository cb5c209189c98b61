// An autograd node passes the first entry of its gradient list straight to a dense-only launcher,
// which reads out of bounds for an expanded gradient.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>
#include <vector>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T>
__global__ void spread_gradient(const T* upstream, const int64_t* slots, T* table_grad, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) table_grad[slots[i]] = upstream[i];
}

namespace bad {
static at::Tensor lookup_grad_cuda(const at::Tensor& upstream, const at::Tensor& slots, int64_t table_size) {
  TORCH_CHECK(slots.is_contiguous());
  auto table_grad = at::zeros({table_size}, upstream.options());
  AT_DISPATCH_FLOATING_TYPES(upstream.scalar_type(), "lookup_grad", [&] {
    spread_gradient<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        // CHECK: :[[@LINE+1]]:9: warning: 'upstream' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
        upstream.data_ptr<scalar_t>(),
        slots.data_ptr<int64_t>(), table_grad.data_ptr<scalar_t>(), slots.numel());
  });
  return table_grad;
}

struct LookupNode {
  at::Tensor saved_slots;
  int64_t table_size;
  std::vector<at::Tensor> backward(std::vector<at::Tensor> incoming);
};

std::vector<at::Tensor> LookupNode::backward(std::vector<at::Tensor> incoming) {
  TORCH_CHECK(incoming.size() == 1);
  return {lookup_grad_cuda(incoming[0], saved_slots, table_size), at::Tensor()};
}
}  // namespace bad

namespace good {
static at::Tensor lookup_grad_cuda(const at::Tensor& upstream, const at::Tensor& slots, int64_t table_size) {
  TORCH_CHECK(slots.is_contiguous());
  auto table_grad = at::zeros({table_size}, upstream.options());
  AT_DISPATCH_FLOATING_TYPES(upstream.scalar_type(), "lookup_grad", [&] {
    spread_gradient<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        upstream.data_ptr<scalar_t>(),
        slots.data_ptr<int64_t>(), table_grad.data_ptr<scalar_t>(), slots.numel());
  });
  return table_grad;
}

struct LookupNode {
  at::Tensor saved_slots;
  int64_t table_size;
  std::vector<at::Tensor> backward(std::vector<at::Tensor> incoming);
};

std::vector<at::Tensor> LookupNode::backward(std::vector<at::Tensor> incoming) {
  TORCH_CHECK(incoming.size() == 1);
  return {lookup_grad_cuda(incoming[0].contiguous(), saved_slots, table_size), at::Tensor()};
}
}  // namespace good

// FIXED: upstream.contiguous().data_ptr<scalar_t>(),
// FIX-ON: note
