// A helper returns the leading columns of a padded table and the caller copies it as one block, so
// padding is saved in place of later rows.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <cstdint>

void fill_padded_rows(at::Tensor& rows, int64_t first_row);

namespace bad {
static at::Tensor read_rows(int64_t first_row, int64_t count, int64_t width, int64_t padded_width) {
  auto padded = at::empty({count, padded_width}, at::TensorOptions().dtype(at::kFloat).device(at::kCUDA));
  fill_padded_rows(padded, first_row);
  return padded.narrow(1, 0, width);
}

void save_rows(float* file_buffer, int64_t first_row, int64_t count, int64_t width, int64_t padded_width) {
  const at::Tensor rows = read_rows(first_row, count, width, padded_width);
  // CHECK: :[[@LINE+1]]:22: warning: 'rows' has the strides that narrow() gave it, but is used as dense memory; fails for sizes [2, 2], strides [8, 1] (kb: {{.*}}) [cuda-view-noncontiguous]
  const float* src = rows.const_data_ptr<float>();
  TORCH_CHECK(cudaMemcpy(file_buffer, src, rows.nbytes(), cudaMemcpyDeviceToHost) == cudaSuccess);
}
}  // namespace bad

namespace good {
static at::Tensor read_rows(int64_t first_row, int64_t count, int64_t width, int64_t padded_width) {
  auto padded = at::empty({count, padded_width}, at::TensorOptions().dtype(at::kFloat).device(at::kCUDA));
  fill_padded_rows(padded, first_row);
  return padded.narrow(1, 0, width).contiguous();
}

void save_rows(float* file_buffer, int64_t first_row, int64_t count, int64_t width, int64_t padded_width) {
  const at::Tensor rows = read_rows(first_row, count, width, padded_width);
  const float* src = rows.const_data_ptr<float>();
  TORCH_CHECK(cudaMemcpy(file_buffer, src, rows.nbytes(), cudaMemcpyDeviceToHost) == cudaSuccess);
}
}  // namespace good

// FIXED: const auto rows_dense = rows.contiguous();
// FIXED: const float* src = rows_dense.const_data_ptr<float>();
// FIX-ON: note
