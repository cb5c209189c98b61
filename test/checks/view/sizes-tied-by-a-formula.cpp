// A convolution's checks of its sizes are too hard to solve, and say nothing of the strides.

// RUN: %{check} --checks='-cuda-size-*'

#include <ATen/ATen.h>

void launch(const float *mask, int height, int width);

void run(at::Tensor input, at::Tensor mask, int pad, int dilation, int taps, int step, int groups) {
  const int first = input.dim() == 4 ? 2 : 1;
  const int height = (input.size(first) + 2 * pad - (dilation * (taps - 1) + 1)) / step + 1;
  const int width = (input.size(first + 1) + 2 * pad - (dilation * (taps - 1) + 1)) / step + 1;
  TORCH_CHECK(mask.size(2) == height && mask.size(3) == width);
  TORCH_CHECK(input.dim() == 3 || input.dim() == 4);
  TORCH_CHECK(height >= 1 && width >= 1 && taps > 0 && step > 0 && dilation > 0);
  TORCH_CHECK(height * width > mask.size(0) * mask.size(1) + 1000);
  TORCH_CHECK(mask.size(1) == groups * taps * taps);
  for (int image = 0; image < input.size(0); ++image)
    // CHECK: :[[@LINE+1]]:{{.*}} warning: 'mask[image]' is used as dense memory, but nothing says that it is{{.*}} [cuda-view-unchecked]
    launch(mask[image].data_ptr<float>(), height, width);
}

// FIXED: launch(mask[image].contiguous().data_ptr<float>(), height, width);
// FIX-ON: note
