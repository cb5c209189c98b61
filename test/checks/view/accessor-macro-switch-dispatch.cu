// Per-worker statistics that are column blocks of one gathered buffer are read as dense arrays,
// mixing means with counts.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

#define RAW data_ptr
#define FOR_REAL_TYPE(type, ...) \
  switch (type) { \
    case at::kFloat: { using real_t = float; __VA_ARGS__; break; } \
    case at::kDouble: { using real_t = double; __VA_ARGS__; break; } \
    default: TORCH_CHECK(false, "unsupported type"); \
  }

template <typename T>
__global__ void merge_means(const T* means, const T* counts, T* merged, int64_t workers, int64_t features) {
  for (int64_t f = first_item(); f < features; f += item_step()) {
    T sum = 0, total = 0;
    for (int64_t w = 0; w < workers; ++w) {
      sum += means[w * features + f] * counts[w];
      total += counts[w];
    }
    merged[f] = sum / total;
  }
}

namespace bad {
at::Tensor merge(const at::Tensor means, const at::Tensor counts) {
  at::Tensor shape_source = at::empty({means.size(1)}, means.options());
  at::Tensor merged = at::empty_like(shape_source);
  FOR_REAL_TYPE(means.scalar_type(),
    merge_means<real_t><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        // CHECK: :[[@LINE+1]]:9: warning: 'means' is used as dense memory, but nothing says that it is; fails for x.t(), with sizes [2, 2], strides [1, 2] (kb: {{.*}}) [cuda-view-unchecked]
        means.RAW<real_t>(),
        // CHECK: :[[@LINE+1]]:9: note: same cause: 'counts' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2]
        counts.RAW<real_t>(),
        merged.RAW<real_t>(), means.size(0), means.size(1)));
  return merged;
}
}  // namespace bad

namespace good {
at::Tensor merge(const at::Tensor means, const at::Tensor counts) {
  at::Tensor shape_source = at::empty({means.size(1)}, means.options());
  at::Tensor merged = at::empty_like(shape_source);
  at::Tensor dense_means = means.contiguous();
  at::Tensor dense_counts = counts.contiguous();
  FOR_REAL_TYPE(means.scalar_type(),
    merge_means<real_t><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        dense_means.RAW<real_t>(),
        dense_counts.RAW<real_t>(),
        merged.RAW<real_t>(), means.size(0), means.size(1)));
  return merged;
}
}  // namespace good

// FIXED: means.contiguous().RAW<real_t>(),
// FIXED: counts.contiguous().RAW<real_t>(),
// FIX-ON: note
