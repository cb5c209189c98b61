// A transposed operand is cloned to make it dense, but clone keeps the transposed strides and
// cuBLAS multiplies by the wrong matrix.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <cublas_v2.h>
#include <cstdint>

namespace bad {
at::Tensor apply_transposed(cublasHandle_t blas, const at::Tensor& matrix, const at::Tensor& vec) {
  TORCH_CHECK(matrix.dim() == 2 && vec.is_contiguous());
  TORCH_CHECK(vec.dim() == 1 && vec.size(0) == matrix.size(0));
  auto flipped = matrix.transpose(0, 1).clone();
  const int64_t rows = flipped.size(0), cols = flipped.size(1);
  auto out = at::empty({rows}, vec.options());
  const float one = 1, zero = 0;
  const cublasStatus_t status = cublasSgemv_64(
      blas, CUBLAS_OP_T, cols, rows, &one,
      // CHECK: :[[@LINE+1]]:7: warning: 'flipped' has the strides that transpose() gave it, but is used as dense memory; fails for a source with permuted dimensions, such as x.t() (kb: {{.*}}) [cuda-view-noncontiguous]
      flipped.data_ptr<float>(), cols,
      vec.data_ptr<float>(), 1, &zero, out.data_ptr<float>(), 1);
  TORCH_CHECK(status == CUBLAS_STATUS_SUCCESS);
  return out;
}
}  // namespace bad

namespace good {
at::Tensor apply_transposed(cublasHandle_t blas, const at::Tensor& matrix, const at::Tensor& vec) {
  TORCH_CHECK(matrix.dim() == 2 && vec.is_contiguous());
  TORCH_CHECK(vec.dim() == 1 && vec.size(0) == matrix.size(0));
  auto flipped = matrix.transpose(0, 1).clone(at::MemoryFormat::Contiguous);
  const int64_t rows = flipped.size(0), cols = flipped.size(1);
  auto out = at::empty({rows}, vec.options());
  const float one = 1, zero = 0;
  const cublasStatus_t status = cublasSgemv_64(
      blas, CUBLAS_OP_T, cols, rows, &one,
      flipped.data_ptr<float>(), cols,
      vec.data_ptr<float>(), 1, &zero, out.data_ptr<float>(), 1);
  TORCH_CHECK(status == CUBLAS_STATUS_SUCCESS);
  return out;
}
}  // namespace good

// FIXED: auto flipped = matrix.transpose(0, 1).clone(at::MemoryFormat::Contiguous);
// FIX-ON: note
