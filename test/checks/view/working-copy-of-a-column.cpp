// A copy of a column that host code reorders and reads is scratch space. One that it only fills is lost.

// RUN: %{check}

#include <ATen/ATen.h>

float smallest_gap(at::Tensor boxes) {
  const auto column = boxes.select(1, 0).contiguous();
  float *left = column.data_ptr<float>(), gap = 0;
  for (long i = 1; i < column.numel(); ++i) {
    const float here = left[i];
    gap += here - left[i - 1];
    left[i] = left[i - 1];
  }
  return gap;
}

void clear(at::Tensor boxes) {
  const auto column = boxes.select(1, 0).contiguous();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: what is written through 'boxes.select(1, 0)' goes to a dense stand-in, and is not always copied back; fails for any strided 'boxes.select(1, 0)' {{.*}} [cuda-view-copy-misuse]
  float *left = column.data_ptr<float>();
  for (long i = 0; i < column.numel(); ++i)
    left[i] = 0;
}

// FIX-ON: words
