// Each dense copy lives for one loop iteration while its address is used by a launch after the
// loop, so later copies reuse the freed block.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/zeros.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>
#include <vector>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

struct Batch {
  const float* data[8];
  int64_t length[8];
};
__global__ void batch_totals(Batch batch, float* totals, int64_t members) {
  for (int64_t m = first_item(); m < members; m += item_step()) {
    for (int64_t i = 0; i < batch.length[m]; ++i) totals[m] += batch.data[m][i];
  }
}

namespace bad {
at::Tensor totals_of(at::TensorList parts) {
  const int64_t members = static_cast<int64_t>(parts.size());
  TORCH_CHECK(members > 0 && members <= 8);
  auto totals = at::zeros({members}, parts[0].options());
  Batch batch{};
  for (int64_t m = 0; m < members; ++m) {
    auto dense = parts[m].contiguous();
    // CHECK: :[[@LINE+1]]:21: warning: the dense copy of 'parts[m]' is destroyed before this pointer into it is used; fails for any strided 'parts[m]' (kb: {{.*}}) [cuda-view-copy-misuse]
    batch.data[m] = dense.data_ptr<float>();
    batch.length[m] = dense.numel();
  }
  batch_totals<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(batch, totals.data_ptr<float>(), members);
  return totals;
}
}  // namespace bad

namespace good {
at::Tensor totals_of(at::TensorList parts) {
  const int64_t members = static_cast<int64_t>(parts.size());
  TORCH_CHECK(members > 0 && members <= 8);
  auto totals = at::zeros({members}, parts[0].options());
  Batch batch{};
  std::vector<at::Tensor> alive;
  for (int64_t m = 0; m < members; ++m) {
    auto dense = parts[m].contiguous();
    alive.push_back(dense);
    batch.data[m] = dense.data_ptr<float>();
    batch.length[m] = dense.numel();
  }
  batch_totals<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(batch, totals.data_ptr<float>(), members);
  return totals;
}
}  // namespace good

// FIXED: std::vector<at::Tensor> parts_dense;
// FIXED: parts_dense.push_back(dense);
// FIX-ON: note
