// The standard library walks a range of pointers as dense memory. Its two ends must lie in one copy.
// RUN: %{check}
#include <ATen/ATen.h>
#include <algorithm>
#include <numeric>

float total(const at::Tensor &x) {
  // CHECK: :[[@LINE+1]]:24: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  const float *first = x.data_ptr<float>();
  return std::accumulate(first, first + x.numel(), 0.f);
}

void order(at::Tensor &x) {
  // CHECK: :[[@LINE+1]]:18: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  float *first = x.data_ptr<float>();
  std::sort(first, first + x.numel());
}

void save(const at::Tensor &x, float *to) {
  // CHECK: :[[@LINE+1]]:13: warning: 'x' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  std::copy(x.const_data_ptr<float>(), x.const_data_ptr<float>() + x.numel(), to);
}

void load(const std::vector<float> &from, at::Tensor &out) {
  // CHECK: :[[@LINE+1]]:39: warning: 'out' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  std::copy(from.begin(), from.end(), out.data_ptr<float>());
}

at::Tensor cleared(const at::Tensor &x) {
  at::Tensor y = at::empty_like(x);
  std::fill(y.data_ptr<float>(), y.data_ptr<float>() + y.numel(), 0.f);
  return y;
}

int longest(const at::Tensor &lengths) {
  const at::Tensor dense = lengths.contiguous();
  return *std::max_element(dense.data_ptr<int>(), dense.data_ptr<int>() + dense.numel());
}

// FIXED: const auto x_dense = x.contiguous();
// FIXED: const float *first = x_dense.data_ptr<float>();
// FIXED: TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
// FIXED: TORCH_CHECK(x.is_contiguous(), "x must be contiguous");
// FIXED: TORCH_CHECK(out.is_contiguous(), "out must be contiguous");
// FIX-ON: note note note note
