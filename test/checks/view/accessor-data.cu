// An accessor's pointer comes without its strides.

// RUN: %{check}

#include <ATen/core/Tensor.h>

void use(const float *cells, int64_t count);

void run(const at::Tensor &x) {
  auto cells = x.accessor<float, 1>();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'cells' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  use(cells.data(), cells.size(0));
}

// FIX-ON: note
