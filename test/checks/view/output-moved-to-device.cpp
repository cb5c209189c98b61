// A tensor that is on the device already is not copied, so a dense copy would lose the writes.

// RUN: %{check}

#include <ATen/ATen.h>

void fill(const float *from, float *to, long count);

void run(const float *from, at::Tensor out) {
  const auto on_device = out.to(at::kCUDA);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'on_device' is used as dense memory, but nothing says that it is; fails for a source with permuted dimensions, such as x.t() {{.*}} [cuda-view-unchecked]
  fill(from, on_device.data_ptr<float>(), on_device.numel());
}

// FIXED: TORCH_CHECK(on_device.is_contiguous(), "on_device must be contiguous");
// FIX-ON: note
