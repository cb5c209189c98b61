// A kernel that steps through a tensor by another's strides is not cured by making it dense.
// RUN: %{check}
#include <ATen/core/Tensor.h>

__global__ void clear(float *x, int64_t step) { x[blockIdx.x * step + threadIdx.x] = 0; }

__global__ void copy(const float *from, float *to, int64_t step) {
  to[blockIdx.x * step + threadIdx.x] = from[blockIdx.x * step + threadIdx.x];
}

void clearBoth(at::Tensor q, at::Tensor k) {
  TORCH_CHECK(q.dim() == 2 && k.dim() == 2 && q.stride(1) == 1 && k.stride(1) == 1);
  clear<<<q.size(0), q.size(1)>>>(q.data_ptr<float>(), q.stride(0));
  // CHECK: :[[@LINE+1]]:35: warning: 'k' {{.*}} [cuda-view-unchecked]
  clear<<<k.size(0), k.size(1)>>>(k.data_ptr<float>(), q.stride(0));
}

void copyRows(at::Tensor from, at::Tensor to) {
  TORCH_CHECK(from.dim() == 2 && from.stride(1) == 1 && to.sizes() == from.sizes());
  // CHECK: :[[@LINE+1]]:64: warning: 'to' {{.*}} [cuda-view-unchecked]
  copy<<<from.size(0), from.size(1)>>>(from.data_ptr<float>(), to.data_ptr<float>(), from.stride(0));
}

// FIXED: (k.data_ptr<float>(), k.stride(0));
// FIXED: TORCH_CHECK(to.stride(0) == from.stride(0) && to.stride(-1) == from.stride(-1), "to must have the strides of from");
// FIX-ON: note note
