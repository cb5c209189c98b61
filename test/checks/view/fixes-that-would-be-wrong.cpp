// No check may always fail, and no copy may lose a write.

// RUN: %{check}

#include <ATen/ATen.h>

void unknown_use(float *cells, long count);

void windows(at::Tensor wave) {
  const auto frames = wave.contiguous().view({-1}).unfold(0, 400, 160);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'frames' has the strides that unfold() gave it, but is used as dense memory; fails for sizes [2, 400], strides [160, 1] {{.*}} [cuda-view-noncontiguous]
  unknown_use(frames.data_ptr<float>(), frames.numel());
}

float doubled_meanwhile(at::Tensor x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous());
  const auto column = x.select(1, 0);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'column' has the strides that select() gave it, but is used as dense memory; fails for sizes [2], strides [2] {{.*}} [cuda-view-noncontiguous]
  const float *cells = column.data_ptr<float>();
  x.mul_(2);
  float sum = 0;
  for (long i = 0; i < column.numel(); ++i)
    sum += cells[i];
  return sum;
}

// FIX-ON: words words
