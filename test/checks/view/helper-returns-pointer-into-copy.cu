// A convenience helper returns the address of a dense copy that dies when the helper returns.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/empty_like.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <cstdint>
#include <optional>
#include <vector>

#define GRID_LOOP(i, n) \
  for (int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x; i < (n); i += int64_t{gridDim.x} * blockDim.x)

__global__ void lookup(const float* table, const int64_t* ids, float* out, int64_t n) {
  GRID_LOOP(i, n) out[i] = table[ids[i]];
}

namespace bad {
template <typename T>
static const T* dense_ptr(const at::Tensor& t) {
  const at::Tensor dense = t.contiguous();
  // CHECK: :[[@LINE+1]]:10: warning: the dense copy of 't' is destroyed before this pointer into it is used; fails for any strided 't' (kb: {{.*}}) [cuda-view-copy-misuse]
  return dense.data_ptr<T>();
}
at::Tensor gather_values(at::Tensor table, at::Tensor ids) {
  const float* table_p = dense_ptr<float>(table);
  const int64_t* ids_p = dense_ptr<int64_t>(ids);
  auto out = at::empty(ids.sizes(), table.options());
  lookup<<<64, 256>>>(table_p, ids_p, out.data_ptr<float>(), ids.numel());
  return out;
}
}  // namespace bad

namespace good {
template <typename T>
static const T* dense_ptr(at::Tensor& t) {
  t = t.contiguous();
  return t.data_ptr<T>();
}
at::Tensor gather_values(at::Tensor table, at::Tensor ids) {
  const float* table_p = dense_ptr<float>(table);
  const int64_t* ids_p = dense_ptr<int64_t>(ids);
  auto out = at::empty(ids.sizes(), table.options());
  lookup<<<64, 256>>>(table_p, ids_p, out.data_ptr<float>(), ids.numel());
  return out;
}
}  // namespace good

// FIXED: TORCH_CHECK(t.is_contiguous(), "t must be contiguous");
// FIX-ON: note
