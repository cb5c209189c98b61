// Scores and mask are passed as void pointers after only their ranks were validated, so a broadcast
// or sliced mask hides the wrong positions.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/Dispatch.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

template <typename T>
__global__ void hide_kernel(T* out, const T* scores, const uint8_t* mask, int64_t n) {
  for (int64_t i = first_item(); i < n; i += item_step()) out[i] = mask[i] ? T(-1e4) : scores[i];
}
template <typename T>
void dispatch_hide(T* out, const T* scores, const uint8_t* mask, int64_t n) {
  hide_kernel<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(out, scores, mask, n);
}

namespace bad {
static at::Tensor hide_cuda(const at::Tensor& scores, const at::Tensor& mask) {
  at::Tensor out = at::empty(scores.sizes(), scores.options());
  // CHECK: :[[@LINE+1]]:41: warning: 'scores' is used as dense memory, but nothing says that it is; fails for a channels-last tensor, with sizes [2, 2, 2, 2], strides [8, 1, 4, 2] (kb: {{.*}}) [cuda-view-unchecked]
  void* scores_raw = static_cast<void*>(scores.data_ptr());
  // CHECK: :[[@LINE+1]]:39: note: same cause: 'mask' is used as dense memory, but nothing says that it is; fails for a channels-last tensor, with sizes [2, 2, 2, 2], strides [8, 1, 4, 2]
  void* mask_raw = static_cast<void*>(mask.data_ptr());
  void* out_raw = static_cast<void*>(out.data_ptr());
  AT_DISPATCH_FLOATING_TYPES(scores.scalar_type(), "hide", [&] {
    dispatch_hide(reinterpret_cast<scalar_t*>(out_raw), reinterpret_cast<const scalar_t*>(scores_raw),
                  reinterpret_cast<const uint8_t*>(mask_raw), out.numel());
  });
  return out;
}

at::Tensor hide(at::Tensor scores, at::Tensor mask) {
  TORCH_CHECK(scores.dim() == 4 && mask.sizes() == scores.sizes());
  return hide_cuda(scores, mask);
}
}  // namespace bad

namespace good {
static at::Tensor hide_cuda(const at::Tensor& scores, const at::Tensor& mask) {
  at::Tensor out = at::empty(scores.sizes(), scores.options());
  void* scores_raw = static_cast<void*>(scores.data_ptr());
  void* mask_raw = static_cast<void*>(mask.data_ptr());
  void* out_raw = static_cast<void*>(out.data_ptr());
  AT_DISPATCH_FLOATING_TYPES(scores.scalar_type(), "hide", [&] {
    dispatch_hide(reinterpret_cast<scalar_t*>(out_raw), reinterpret_cast<const scalar_t*>(scores_raw),
                  reinterpret_cast<const uint8_t*>(mask_raw), out.numel());
  });
  return out;
}

at::Tensor hide(at::Tensor scores, at::Tensor mask) {
  TORCH_CHECK(scores.dim() == 4 && mask.sizes() == scores.sizes());
  if (!scores.is_contiguous()) scores = scores.contiguous();
  if (!mask.is_contiguous()) mask = mask.contiguous();
  return hide_cuda(scores, mask);
}
}  // namespace good

// FIXED: const auto scores_dense = scores.contiguous();
// FIXED: void* scores_raw = static_cast<void*>(scores_dense.data_ptr());
// FIXED: const auto mask_dense = mask.contiguous();
// FIXED: void* mask_raw = static_cast<void*>(mask_dense.data_ptr());
// FIX-ON: note
