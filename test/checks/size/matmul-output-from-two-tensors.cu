// The output size multiplies extents of two different tensors in 64 bits; broadcast or empty
// operands let it wrap to a small allocation.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <c10/util/safe_numerics.h>
#include <cuda_runtime.h>

namespace bad {
void* output_for(const at::Tensor& a, const at::Tensor& b) {
  const size_t batch = a.size(0), m = a.size(1), n = b.size(2);
  void* out = nullptr;
  // CHECK: :[[@LINE+1]]:20: warning: 'batch * m * n * sizeof(float)' sizes a buffer from the extents of different tensors, and nothing keeps it within 64 bits; it wraps from batch = m = n = 1664511 (kb: {{.*}}) [cuda-size-unchecked-product]
  cudaMalloc(&out, batch * m * n * sizeof(float));
  return out;
}
}  // namespace bad

namespace good {
void* output_for(const at::Tensor& a, const at::Tensor& b) {
  const size_t batch = a.size(0), m = a.size(1), n = b.size(2);
  size_t bytes = sizeof(float);
  const bool wraps = c10::mul_overflows(bytes, batch, &bytes) || c10::mul_overflows(bytes, m, &bytes) ||
                     c10::mul_overflows(bytes, n, &bytes);
  TORCH_CHECK(!wraps, "matmul output is too large");
  void* out = nullptr;
  cudaMalloc(&out, bytes);
  return out;
}

// The extents of one dense tensor already fit in memory.
void* scratch_like(const at::Tensor& a) {
  TORCH_CHECK(a.dim() == 2 && a.is_contiguous());
  void* out = nullptr;
  cudaMalloc(&out, a.size(0) * a.size(1) * sizeof(float));
  return out;
}
}  // namespace good

// FIXED: #include <cstdint>
// FIXED: TORCH_CHECK(m == 0 || n == 0 || batch <= SIZE_MAX / m / n / sizeof(float), "batch * m * n * sizeof(float) is too large");
// FIX-ON: note
