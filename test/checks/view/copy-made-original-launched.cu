// A dense copy of the ordering exists but the first launch still reads the original, so the two
// results disagree for a strided ordering.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>
#include <tuple>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T>
__global__ void pick(const T* from, const int64_t* order, T* to, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) to[i] = from[order[i]];
}

namespace bad {
std::tuple<at::Tensor, at::Tensor> reorder(const at::Tensor& order, const at::Tensor& counts, const at::Tensor& scores) {
  const auto order_dense = order.contiguous();
  const auto counts_dense = counts.contiguous();
  const auto scores_dense = scores.contiguous();
  const int64_t n = order.numel();
  auto new_counts = at::empty({n}, counts.options());
  auto new_scores = at::empty({n}, scores.options());
  AT_DISPATCH_INDEX_TYPES(counts.scalar_type(), "reorder", [&] {
    pick<index_t><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        counts_dense.data_ptr<index_t>(),
        // CHECK: :[[@LINE+1]]:9: warning: 'order' is used as dense memory, and not its dense copy; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-noncontiguous]
        order.data_ptr<int64_t>(),
        new_counts.data_ptr<index_t>(), n);
  });
  pick<float><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      scores_dense.data_ptr<float>(), order_dense.data_ptr<int64_t>(), new_scores.data_ptr<float>(), n);
  return {new_counts, new_scores};
}
}  // namespace bad

namespace good {
std::tuple<at::Tensor, at::Tensor> reorder(const at::Tensor& order, const at::Tensor& counts, const at::Tensor& scores) {
  const auto order_dense = order.contiguous();
  const auto counts_dense = counts.contiguous();
  const auto scores_dense = scores.contiguous();
  const int64_t n = order.numel();
  auto new_counts = at::empty({n}, counts.options());
  auto new_scores = at::empty({n}, scores.options());
  AT_DISPATCH_INDEX_TYPES(counts.scalar_type(), "reorder", [&] {
    pick<index_t><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        counts_dense.data_ptr<index_t>(),
        order_dense.data_ptr<int64_t>(),
        new_counts.data_ptr<index_t>(), n);
  });
  pick<float><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
      scores_dense.data_ptr<float>(), order_dense.data_ptr<int64_t>(), new_scores.data_ptr<float>(), n);
  return {new_counts, new_scores};
}
}  // namespace good

// FIXED: order_dense.data_ptr<int64_t>(),
// FIX-ON: note
