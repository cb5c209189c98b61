// A loop on the host steps through a tensor's memory as if it were dense.

// RUN: %{check}

#include <ATen/core/Tensor.h>

int64_t longest(const at::Tensor &lengths) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'lengths' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  const int64_t *each = lengths.data_ptr<int64_t>();
  int64_t most = 0;
  for (int64_t i = 0; i < lengths.numel(); ++i)
    most = std::max(most, each[i]);
  return most;
}

void clear(at::Tensor marks) {
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'marks' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  bool *next = marks.data_ptr<bool>();
  for (int64_t left = marks.numel(); left > 0; --left)
    *next++ = false;
}

// FIXED: const auto lengths_dense = lengths.contiguous();
// FIXED: const int64_t *each = lengths_dense.data_ptr<int64_t>();
// FIXED: TORCH_CHECK(marks.is_contiguous(), "marks must be contiguous");
// FIX-ON: note note
