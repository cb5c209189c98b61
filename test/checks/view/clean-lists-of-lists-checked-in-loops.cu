// A check of every tensor of every list covers the first list, and channels-last suits a flat kernel.
// RUN: %{check}
#include <ATen/core/Tensor.h>

__global__ void clear(float *x, int64_t count) {
  for (int64_t i = threadIdx.x; i < count; i += blockDim.x) x[i] = 0;
}

void clearFirstList(const std::vector<std::vector<at::Tensor>> &lists) {
  for (size_t l = 0; l < lists.size(); ++l)
    for (size_t t = 0; t < lists[l].size(); ++t)
      TORCH_CHECK(lists[l][t].is_contiguous() || lists[l][t].is_contiguous(at::MemoryFormat::ChannelsLast));
  for (size_t t = 0; t < lists[0].size(); ++t)
    clear<<<1, 256>>>(lists[0][t].data_ptr<float>(), lists[0][t].numel());
}

// SITES: 1 proven, 0 undecided
