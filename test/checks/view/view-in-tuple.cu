// A tuple keeps the layouts of its tensors.
// RUN: %{check}
#include <ATen/ATen.h>

__global__ void show(const float *x) { printf("%f", x[blockIdx.x]); }

static std::tuple<at::Tensor, at::Tensor> both(const at::Tensor &x) { return {x.t(), x.contiguous()}; }

void bound(const at::Tensor &x) {
  const auto [turned, dense] = both(x);
  // CHECK: :[[@LINE+1]]:26: warning: 'turned' has the strides that t() gave it, but is used as dense memory; fails for sizes [2, 2], strides [8, 2] {{.*}} [cuda-view-noncontiguous]
  show<<<x.size(0), 1>>>(turned.data_ptr<float>());
  show<<<x.size(0), 1>>>(dense.data_ptr<float>());
}

void tied(const at::Tensor &x) {
  at::Tensor turned, dense;
  std::tie(turned, dense) = both(x);
  // CHECK: :[[@LINE+1]]:26: warning: 'turned' has the strides that t() gave it, but is used as dense memory; fails for sizes [2, 2], strides [8, 2] {{.*}} [cuda-view-noncontiguous]
  show<<<x.size(0), 1>>>(turned.data_ptr<float>());
  show<<<x.size(0), 1>>>(dense.data_ptr<float>());
}

// FIXED: show<<<x.size(0), 1>>>(turned.contiguous().data_ptr<float>());
// FIXED: show<<<x.size(0), 1>>>(turned.contiguous().data_ptr<float>());
// FIX-ON: note note
