// The payload is made dense but the run lengths are not, so a strided length vector yields wrong
// padding.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T, typename I>
__global__ void blank_tail(const T* in, const I* used, T* out, int64_t rows, int64_t width) {
  for (int64_t i = first_item(); i < rows * width; i += item_step()) out[i] = i % width < used[i / width] ? in[i] : T(0);
}

namespace bad {
at::Tensor blank_padding(const at::Tensor& payload, const at::Tensor& run_lengths) {
  const auto dense = payload.contiguous();
  auto out = at::empty(dense.sizes(), dense.options());
  AT_DISPATCH_INDEX_TYPES(run_lengths.scalar_type(), "blank_padding", [&] {
    // CHECK: :[[@LINE+1]]:30: warning: 'run_lengths' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
    const auto* const used = run_lengths.const_data_ptr<index_t>();
    AT_DISPATCH_FLOATING_TYPES(dense.scalar_type(), "blank_padding_values", [&] {
      const auto* const in = dense.const_data_ptr<scalar_t>();
      auto* const dst = out.mutable_data_ptr<scalar_t>();
      blank_tail<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(in, used, dst, dense.size(0), dense.size(1));
    });
  });
  return out;
}
}  // namespace bad

namespace good {
at::Tensor blank_padding(const at::Tensor& payload, const at::Tensor& run_lengths) {
  const auto dense = payload.contiguous();
  const auto dense_lengths = run_lengths.contiguous();
  auto out = at::empty(dense.sizes(), dense.options());
  AT_DISPATCH_INDEX_TYPES(run_lengths.scalar_type(), "blank_padding", [&] {
    const auto* const used = dense_lengths.const_data_ptr<index_t>();
    AT_DISPATCH_FLOATING_TYPES(dense.scalar_type(), "blank_padding_values", [&] {
      const auto* const in = dense.const_data_ptr<scalar_t>();
      auto* const dst = out.mutable_data_ptr<scalar_t>();
      blank_tail<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(in, used, dst, dense.size(0), dense.size(1));
    });
  });
  return out;
}
}  // namespace good

// FIXED: const auto run_lengths_dense = run_lengths.contiguous();
// FIXED: const auto* const used = run_lengths_dense.const_data_ptr<index_t>();
// FIX-ON: note
