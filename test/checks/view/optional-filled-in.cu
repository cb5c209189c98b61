// An absent optional is filled in, and one that was given stays unchecked.

// RUN: %{check}

#include <ATen/ATen.h>

__global__ void weigh(const float *weights, float *out) { out[threadIdx.x] = weights[threadIdx.x]; }

at::Tensor run(std::optional<at::Tensor> weights) {
  if (!weights.has_value())
    weights = at::ones({32});
  at::Tensor out = at::empty({32});
  // CHECK: :[[@LINE+1]]:{{.*}} warning: 'weights.value()' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] {{.*}} [cuda-view-unchecked]
  weigh<<<1, 32>>>(weights.value().data_ptr<float>(), out.data_ptr<float>());
  return out;
}

// FIXED: weigh<<<1, 32>>>(weights.value().contiguous().data_ptr<float>(), out.data_ptr<float>());
// FIX-ON: note
