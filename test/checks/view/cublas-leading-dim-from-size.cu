// A flattened view goes to cuBLAS with its width as leading dimension, so a transposed or column-
// sliced activation gives a wrong weight gradient.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <cublas_v2.h>
#include <cstdint>

namespace bad {
void accumulate_weight_grad(cublasHandle_t blas, at::Tensor& x, at::Tensor& upstream, at::Tensor& weight_grad) {
  TORCH_CHECK(upstream.is_contiguous() && weight_grad.is_contiguous());
  TORCH_CHECK(x.dim() >= 2 && upstream.dim() == 2 && weight_grad.dim() == 2);
  at::Tensor flat;
  if (x.dim() > 2) {
    flat = x.view({-1, x.size(-1)});
  } else {
    flat = x;
  }
  const int64_t batch = flat.size(0), inputs = flat.size(1), outputs = weight_grad.size(0);
  TORCH_CHECK(upstream.size(0) == batch && upstream.size(1) == outputs && weight_grad.size(1) == inputs);
  const float one = 1;
  const cublasStatus_t status = cublasSgemm_64(
      blas, CUBLAS_OP_N, CUBLAS_OP_T, inputs, outputs, batch, &one,
      // CHECK: :[[@LINE+1]]:7: warning: 'flat' is used as dense memory, but nothing says that it is; fails for sizes [1, 2], strides [8, 3] (kb: {{.*}}) [cuda-view-unchecked]
      flat.data_ptr<float>(), inputs,
      upstream.data_ptr<float>(), outputs, &one, weight_grad.data_ptr<float>(), inputs);
  TORCH_CHECK(status == CUBLAS_STATUS_SUCCESS);
}
}  // namespace bad

namespace good {
void accumulate_weight_grad(cublasHandle_t blas, at::Tensor& x, at::Tensor& upstream, at::Tensor& weight_grad) {
  TORCH_CHECK(upstream.is_contiguous() && weight_grad.is_contiguous());
  TORCH_CHECK(x.dim() >= 2 && upstream.dim() == 2 && weight_grad.dim() == 2);
  at::Tensor flat;
  if (x.dim() > 2) {
    flat = x.view({-1, x.size(-1)});
  } else {
    flat = x;
  }
  flat = flat.contiguous();
  const int64_t batch = flat.size(0), inputs = flat.size(1), outputs = weight_grad.size(0);
  TORCH_CHECK(upstream.size(0) == batch && upstream.size(1) == outputs && weight_grad.size(1) == inputs);
  const float one = 1;
  const cublasStatus_t status = cublasSgemm_64(
      blas, CUBLAS_OP_N, CUBLAS_OP_T, inputs, outputs, batch, &one,
      flat.data_ptr<float>(), inputs,
      upstream.data_ptr<float>(), outputs, &one, weight_grad.data_ptr<float>(), inputs);
  TORCH_CHECK(status == CUBLAS_STATUS_SUCCESS);
}
}  // namespace good

// FIXED: flat.contiguous().data_ptr<float>(), inputs,
// FIX-ON: note
