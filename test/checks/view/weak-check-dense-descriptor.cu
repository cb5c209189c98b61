// Only the last dimension of the cache is checked while its descriptor derives strides from sizes,
// so appends to an interleaved cache land in the wrong pages.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

#define NEED_PACKED(t) TORCH_CHECK(t.is_contiguous())
#define NEED_PACKED_ROWS(t) TORCH_CHECK(t.strides()[t.strides().size() - 1] == 1)

struct PageStore {
  float* base;
  int64_t width, page_step, slot_step;
  PageStore(float* p, int64_t slots, int64_t w) : base(p), width(w), page_step(slots * w), slot_step(w) {}
  PageStore(float* p, int64_t w, const int64_t* steps) : base(p), width(w), page_step(steps[0]), slot_step(steps[1]) {}
};
__global__ void store_slot(PageStore store, const float* fresh, int64_t page, int64_t slot) {
  for (int64_t i = first_item(); i < store.width; i += item_step()) store.base[page * store.page_step + slot * store.slot_step + i] = fresh[i];
}

namespace bad {
void append(at::Tensor fresh, at::Tensor cache, int64_t page, int64_t slot) {
  NEED_PACKED(fresh);
  NEED_PACKED_ROWS(cache);
  TORCH_CHECK(cache.dim() == 3);
  // CHECK: :[[@LINE+1]]:39: warning: 'cache' is used as dense memory, but nothing says that it is; fails for x[::2, ::4], with sizes [2, 2, 2], strides [32, 8, 1] (kb: {{.*}}) [cuda-view-unchecked]
  PageStore store(static_cast<float*>(cache.data_ptr()), cache.size(1), cache.size(2));
  store_slot<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(store, static_cast<float*>(fresh.data_ptr()), page, slot);
}
}  // namespace bad

namespace good {
void append(at::Tensor fresh, at::Tensor cache, int64_t page, int64_t slot) {
  NEED_PACKED(fresh);
  NEED_PACKED_ROWS(cache);
  TORCH_CHECK(cache.dim() == 3);
  PageStore store(static_cast<float*>(cache.data_ptr()), cache.size(2), cache.strides().data());
  store_slot<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(store, static_cast<float*>(fresh.data_ptr()), page, slot);
}
}  // namespace good

// FIXED: NEED_PACKED(cache);
// FIX-ON: note
