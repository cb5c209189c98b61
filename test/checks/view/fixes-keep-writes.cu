// What a kernel writes is checked or copied back, never only copied.
// RUN: %{check}
#include <ATen/core/Tensor.h>

#define CHECK_DENSE(t) TORCH_CHECK(t.is_contiguous(), #t " has gaps")

__global__ void number(float *x, int64_t n) {
  for (int64_t i = threadIdx.x; i < n; i += blockDim.x) x[i] = i;
}
__global__ void mark(float *flag) { *flag = 1; }

void argument(at::Tensor &out) {
  // CHECK: :[[@LINE+1]]:22: warning: 'out' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
  number<<<1, 256>>>(out.data_ptr<float>(), out.numel());
}

void knownView(at::Tensor &out) {
  TORCH_CHECK(out.dim() == 2 && out.is_contiguous());
  auto flipped = out.t();
  // CHECK: :[[@LINE+1]]:22: warning: 'flipped' has the strides that t() gave it, but is used as dense memory; fails for sizes [2, 2], strides [1, 2] (kb: {{.*}}) [cuda-view-noncontiguous]
  number<<<1, 256>>>(flipped.data_ptr<float>(), flipped.numel());
}

void firstElementOfCopy(at::Tensor &flags) {
  auto dense = flags.contiguous();
  // CHECK: :[[@LINE+1]]:18: warning: what is written through 'flags' goes to a dense stand-in, and is not always copied back; fails for any strided 'flags' (kb: {{.*}}) [cuda-view-copy-misuse]
  mark<<<1, 1>>>(dense.data_ptr<float>());
}

// FIXED: CHECK_DENSE(out);
// FIXED: const auto flipped_dense = flipped.contiguous();
// FIXED: number<<<1, 256>>>(flipped_dense.data_ptr<float>(), flipped.numel());
// FIXED: flipped.copy_(flipped_dense);
// FIXED: if (!flags.is_contiguous()) flags.copy_(dense);
// FIX-ON: note note note
