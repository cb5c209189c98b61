// An output is replaced by its dense copy, so the caller's tensor never gets what the kernel writes.

// RUN: %{check}

#include <ATen/ATen.h>

__global__ void count(int *bins) { atomicAdd(bins + threadIdx.x, 1); }

void by_reference(at::Tensor &bins) {
  bins = bins.contiguous();
  // CHECK: :[[@LINE+1]]:{{.*}} warning: what is written through 'bins' goes to a dense stand-in, and is not always copied back; fails for any strided 'bins' {{.*}} [cuda-view-copy-misuse]
  count<<<1, 32>>>(bins.data_ptr<int>());
}

at::Tensor optional(std::optional<at::Tensor> bins) {
  if (bins.has_value())
    bins = bins.value().contiguous();
  else
    bins = at::zeros({32}, at::kInt);
  // CHECK: :[[@LINE+1]]:{{.*}} warning: what is written through 'bins.value()' goes to a dense stand-in, and is not always copied back; fails for any strided 'bins.value()' {{.*}} [cuda-view-copy-misuse]
  count<<<1, 32>>>(bins.value().data_ptr<int>());
  return bins.value();
}

at::Tensor result_only(at::Tensor bins) {
  bins = bins.contiguous();
  count<<<1, 32>>>(bins.data_ptr<int>());
  return bins;
}

// FIXED: TORCH_CHECK(bins.is_contiguous(), "bins must be contiguous");
// FIXED: if (bins.has_value()) {
// FIXED: TORCH_CHECK(bins.value().is_contiguous(), "bins.value() must be contiguous");
// FIXED: }
// FIX-ON: note note
