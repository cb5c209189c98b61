// Inputs are checked but the caller-supplied output is not, so writing to a column view overwrites
// the neighbouring columns.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

#define NEED_DENSE(t) TORCH_CHECK((t).is_cuda() && (t).is_contiguous(), #t " has the wrong layout")

template <typename T>
__global__ void rank_kernel(const T* edges, const T* probes, int64_t* ranks, int64_t edge_count, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) {
    int64_t r = 0;
    while (r < edge_count && edges[r] < probes[i]) ++r;
    ranks[i] = r;
  }
}
template <typename T>
void launch_rank(T* edges, T* probes, int64_t* ranks, int64_t edge_count, int64_t n) {
  rank_kernel<T><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(edges, probes, ranks, edge_count, n);
}

namespace bad {
void rank_out(at::Tensor& ranks, at::Tensor& edges, at::Tensor& probes) {
  NEED_DENSE(edges);
  NEED_DENSE(probes);
  TORCH_CHECK(ranks.sizes() == probes.sizes());
  AT_DISPATCH_FLOATING_TYPES(edges.scalar_type(), "rank_out", [&] {
    launch_rank(static_cast<scalar_t*>(edges.data_ptr()), static_cast<scalar_t*>(probes.data_ptr()),
                // CHECK: :[[@LINE+1]]:39: warning: 'ranks' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
                static_cast<int64_t*>(ranks.data_ptr()),
                edges.numel(), probes.numel());
  });
}
}  // namespace bad

namespace good {
void rank_out(at::Tensor& ranks, at::Tensor& edges, at::Tensor& probes) {
  NEED_DENSE(edges);
  NEED_DENSE(probes);
  NEED_DENSE(ranks);
  TORCH_CHECK(ranks.sizes() == probes.sizes());
  AT_DISPATCH_FLOATING_TYPES(edges.scalar_type(), "rank_out", [&] {
    launch_rank(static_cast<scalar_t*>(edges.data_ptr()), static_cast<scalar_t*>(probes.data_ptr()),
                static_cast<int64_t*>(ranks.data_ptr()),
                edges.numel(), probes.numel());
  });
}
}  // namespace good

// FIXED: TORCH_CHECK(ranks.is_contiguous(), "ranks must be contiguous");
// FIX-ON: note
