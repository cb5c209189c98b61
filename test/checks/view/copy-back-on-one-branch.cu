// Results are staged in a dense buffer but copied back only on the batched path, so a strided
// output stays unwritten for unbatched input.
// RUN: %{check}
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <c10/cuda/CUDAStream.h>
#include <cstdint>

__device__ inline int64_t first_item() { return int64_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ inline int64_t item_step() { return int64_t{gridDim.x} * blockDim.x; }

__global__ void row_peaks(const float* in, float* out, int64_t rows, int64_t width) {
  for (int64_t r = first_item(); r < rows; r += item_step()) {
    float best = in[r * width];
    for (int64_t c = 1; c < width; ++c) best = fmaxf(best, in[r * width + c]);
    out[r] = best;
  }
}

namespace bad {
void peaks_out(const at::Tensor& input, const at::Tensor& out) {
  const at::Tensor dense = input.contiguous();
  const at::Tensor staged = out.is_contiguous() ? out : at::empty(out.sizes(), out.options());
  if (input.dim() == 2) {
    row_peaks<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        dense.const_data_ptr<float>(),
        // CHECK: :[[@LINE+1]]:9: warning: what is written through 'staged' goes to a dense stand-in, and is not always copied back; fails for any strided output (kb: {{.*}}) [cuda-view-copy-misuse]
        staged.mutable_data_ptr<float>(),
        dense.size(0), dense.size(1));
  } else {
    row_peaks<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        dense.const_data_ptr<float>(), staged.mutable_data_ptr<float>(), dense.size(0) * dense.size(1), dense.size(2));
    if (!out.is_contiguous()) out.copy_(staged);
  }
}
}  // namespace bad

namespace good {
void peaks_out(const at::Tensor& input, const at::Tensor& out) {
  const at::Tensor dense = input.contiguous();
  const at::Tensor staged = out.is_contiguous() ? out : at::empty(out.sizes(), out.options());
  if (input.dim() == 2) {
    row_peaks<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        dense.const_data_ptr<float>(),
        staged.mutable_data_ptr<float>(),
        dense.size(0), dense.size(1));
  } else {
    row_peaks<<<128, 256, 0, c10::cuda::getCurrentCUDAStream()>>>(
        dense.const_data_ptr<float>(), staged.mutable_data_ptr<float>(), dense.size(0) * dense.size(1), dense.size(2));
  }
  if (!out.is_contiguous()) out.copy_(staged);
}
}  // namespace good

// FIXED: if (!out.is_contiguous()) out.copy_(staged);
// FIX-ON: note
