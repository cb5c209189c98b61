// Addresses of caller tensors are stored as integers in a table for one grouped kernel, which then
// reads every strided member as if it were dense.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>
#include <vector>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void total_each(const int64_t* table, float* totals, int64_t members) {
  for (int64_t m = first_item(); m < members; m += item_step()) {
    const float* data = reinterpret_cast<const float*>(table[2 * m]);
    for (int64_t i = 0; i < table[2 * m + 1]; ++i) totals[m] += data[i];
  }
}

namespace bad {
at::Tensor grouped_totals(const std::vector<at::Tensor>& group) {
  const int64_t members = static_cast<int64_t>(group.size());
  auto table = at::empty({2 * members}, at::TensorOptions().dtype(at::kLong));
  int64_t* entries = table.data_ptr<int64_t>();
  for (int64_t m = 0; m < members; ++m) {
    const auto& member = group[m];
    // CHECK: :[[@LINE+1]]:48: warning: 'member' is used as dense memory, but nothing says that it is; fails for x[::2], with sizes [2], strides [2] (kb: {{.*}}) [cuda-view-unchecked]
    entries[2 * m] = reinterpret_cast<int64_t>(member.data_ptr());
    entries[2 * m + 1] = member.numel();
  }
  table = table.to(group[0].device());
  auto totals = at::zeros({members}, group[0].options());
  total_each<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(table.data_ptr<int64_t>(), totals.data_ptr<float>(), members);
  return totals;
}
}  // namespace bad

namespace good {
at::Tensor grouped_totals(const std::vector<at::Tensor>& group) {
  const int64_t members = static_cast<int64_t>(group.size());
  auto table = at::empty({2 * members}, at::TensorOptions().dtype(at::kLong));
  int64_t* entries = table.data_ptr<int64_t>();
  std::vector<at::Tensor> alive;
  for (int64_t m = 0; m < members; ++m) {
    const auto& member = group[m];
    alive.push_back(member.contiguous());
    entries[2 * m] = reinterpret_cast<int64_t>(alive[m].data_ptr());
    entries[2 * m + 1] = member.numel();
  }
  table = table.to(group[0].device());
  auto totals = at::zeros({members}, group[0].options());
  total_each<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(table.data_ptr<int64_t>(), totals.data_ptr<float>(), members);
  return totals;
}
}  // namespace good

// FIXED: TORCH_CHECK(member.is_contiguous(), "member must be contiguous");
// FIX-ON: note
