// Host code may read the first element, step by a stride, or walk a block of columns by its parent's rows.

// RUN: %{check}

#include <ATen/core/Tensor.h>

float first(const at::Tensor &x) { return x.data_ptr<float>()[0]; }

float strided(const at::Tensor &x) {
  const float *at = x.data_ptr<float>();
  const int64_t step = x.stride(0);
  float sum = 0;
  for (int64_t i = 0; i < x.size(0); ++i, at += step)
    sum += *at;
  return sum;
}

float block(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  const at::Tensor left = x.narrow(1, 0, 8);
  const float *cells = left.data_ptr<float>();
  float sum = 0;
  for (int64_t row = 0; row < x.size(0); ++row)
    for (int64_t column = 0; column < left.size(1); ++column)
      sum += cells[row * x.size(1) + column];
  return sum;
}

float copied(const at::Tensor &x) {
  const at::Tensor dense = x.contiguous();
  const float *cells = dense.data_ptr<float>();
  float sum = 0;
  for (int64_t i = 0; i < dense.numel(); ++i)
    sum += cells[i];
  return sum;
}

// SITES: 2 proven, 2 undecided
