// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>

__global__ void number(float *x, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) x[i] = i;
}

static void launch(at::Tensor &out) {
  // CHECK: :[[@LINE+1]]:22: warning: 'out' is used as dense memory{{.*}} [cuda-view-unchecked]
  number<<<1, 256>>>(out.data_ptr<float>(), out.numel());
}

void numberInto(at::Tensor &out) { launch(out); }

at::Tensor numberLike(const at::Tensor &model) {
  auto out = at::empty_like(model);
  launch(out);
  return out;
}

// FIXED: TORCH_CHECK(out.is_contiguous()
// FIXED: auto out = at::empty_like(model, {}, at::MemoryFormat::Contiguous);
// FIX-ON: note
