// An in-place method changes a tensor for all who hold it. One that has no contract makes it unknown.

// RUN: %{check}

#include <ATen/ATen.h>

void use(const float *cells, int64_t rows, int64_t columns);

void through_another_handle(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  at::Tensor same = x;
  same.t_();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'x' has the strides that t_() gave it, but is used as dense memory; fails for sizes [2, 2], strides [1, 2] {{.*}} [cuda-view-noncontiguous]
  use(x.data_ptr<float>(), x.size(0), x.size(1));
}

void of_a_detached_tensor(const at::Tensor &x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  x.detach().t_();
  use(x.data_ptr<float>(), x.size(0), x.size(1));
}

void as_an_output(const at::Tensor &a) {
  at::Tensor x = at::empty({4, 5}).t();
  at::mm_out(x, a, a);
  use(x.data_ptr<float>(), x.size(0), x.size(1));
}

// FIXED: use(x.contiguous().data_ptr<float>(), x.size(0), x.size(1));
// FIX-ON: note
