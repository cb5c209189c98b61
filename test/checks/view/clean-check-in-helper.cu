// Correct: the layout is checked by helpers two calls deep and by a local lambda.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void add_kernel(const float* a, const float* b, float* out, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = a[i] + b[i];
}

static void require_dense(const at::Tensor& t, const char* what) { TORCH_CHECK(t.is_contiguous(), what, " is not dense"); }
static void validate_operands(const at::Tensor& a, const at::Tensor& b) {
  require_dense(a, "a");
  require_dense(b, "b");
}

void add_out(const at::Tensor& a, const at::Tensor& b, at::Tensor& out) {
  validate_operands(a, b);
  auto require_result = [&](const at::Tensor& t) { TORCH_CHECK(t.is_contiguous() && t.sizes() == a.sizes()); };
  require_result(out);
  add_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(a.data_ptr<float>(), b.data_ptr<float>(), out.data_ptr<float>(), a.numel());
}

// SITES: 3 proven, 0 undecided
