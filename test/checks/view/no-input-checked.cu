// Only devices are validated before rows are gathered through raw pointers, so a column slice or a
// stepped index vector returns the wrong rows.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

namespace bad {
template <typename T, typename I>
__global__ void fetch_rows(T* out, const T* table, const I* rows, int64_t n, int64_t width) {
  for (int64_t i = first_item(); i < n * width; i += item_step()) out[i] = table[int64_t{rows[i / width]} * width + i % width];
}

at::Tensor gather_rows(const at::Tensor& table, const at::Tensor& rows) {
  TORCH_CHECK(table.is_cuda() && rows.device() == table.device());
  const auto width = table.size(1);
  auto out = at::empty({rows.numel(), width}, table.options());
  if (out.numel() > 0) {
    AT_DISPATCH_FLOATING_TYPES(table.scalar_type(), "gather_rows", [&] {
      AT_DISPATCH_INDEX_TYPES(rows.scalar_type(), "gather_rows_index", [&] {
        fetch_rows<scalar_t, index_t><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
            out.data_ptr<scalar_t>(),
            // CHECK: :[[@LINE+1]]:13: warning: 'table' is used as dense memory, but nothing says that it is; fails for x.t(), with sizes [2, 2], strides [1, 2] (kb: {{.*}}) [cuda-view-unchecked]
            table.data_ptr<scalar_t>(),
            // CHECK: :[[@LINE+1]]:13: note: same cause: 'rows' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2]
            rows.data_ptr<index_t>(),
            rows.numel(), width);
      });
    });
  }
  return out;
}
}  // namespace bad

namespace good {
template <typename T, typename I>
__global__ void fetch_rows(T* out, at::PackedTensorAccessor64<T, 2> table, at::PackedTensorAccessor64<I, 1> rows,
                           int64_t n, int64_t width) {
  for (int64_t i = first_item(); i < n * width; i += item_step()) out[i] = table[rows[i / width]][i % width];
}

at::Tensor gather_rows(const at::Tensor& table, const at::Tensor& rows) {
  TORCH_CHECK(table.is_cuda() && rows.device() == table.device());
  const auto width = table.size(1);
  auto out = at::empty({rows.numel(), width}, table.options());
  if (out.numel() > 0) {
    AT_DISPATCH_FLOATING_TYPES(table.scalar_type(), "gather_rows", [&] {
      AT_DISPATCH_INDEX_TYPES(rows.scalar_type(), "gather_rows_index", [&] {
        fetch_rows<scalar_t, index_t><<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
            out.data_ptr<scalar_t>(),
            table.packed_accessor64<scalar_t, 2>(),
            rows.packed_accessor64<index_t, 1>(),
            rows.numel(), width);
      });
    });
  }
  return out;
}
}  // namespace good

// FIXED: table.contiguous().data_ptr<scalar_t>(),
// FIXED: rows.contiguous().data_ptr<index_t>(),
// FIX-ON: note
